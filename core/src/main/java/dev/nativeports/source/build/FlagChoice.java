package dev.nativeports.source.build;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.source.build.LibrarySources.Compiled;
import dev.nativeports.toolchain.CompileFlags;
import dev.nativeports.toolchain.TypeFlag;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Chooses which of the flags that a library was compiled with its users need too, to see the same types. */
final class FlagChoice {
    /** Flags that change a type only if a header tests the macros that they define. Each is followed by those macros. */
    private static final List<Map.Entry<String, String>> DEFINING = List.of(
            Map.entry(
                    "-m(arch=.*|cpu=.*|fpu=.*|(no-)?(s?sse|avx|fma|f16c|bmi).*)",
                    "__(S?SSE|AVX|FMA|F16C|BMI|ARM_NEON|ARM_FEATURE_)\\w*"),
            Map.entry("-fopenmp(=.*)?", "_OPENMP"),
            Map.entry("-ffast-math", "__FAST_MATH__"),
            Map.entry("-ansi|-std=(c|gnu)(89|90)", "__STDC_VERSION__"));

    private static final String NDEBUG = "NDEBUG";

    private final BuildJob job;
    private final InstalledHeaders headers;
    private final BuildSurvey survey;

    FlagChoice(BuildSurvey survey) {
        this.survey = survey;
        job = survey.job();
        headers = survey.headers();
    }

    List<String> flags() {
        List<String> flags = new ArrayList<>();
        for (TypeFlag family : TypeFlag.values()) {
            of(family).ifPresent(flags::add);
        }
        DEFINING.forEach(kind -> flags.addAll(defining(kind.getKey(), kind.getValue())));
        if (needsAssertions()) {
            flags.add(CompileFlags.WITH_ASSERTIONS);
        }
        return flags;
    }

    private Optional<String> of(TypeFlag family) {
        Function<Compiled, Optional<String>> setting =
                source -> family.in(source.run().arguments());
        List<Path> users = headers.those(header -> !Collections.disjoint(header.expanded(), family.words()));
        if (users.isEmpty()) {
            return Optional.empty();
        }
        List<Compiled> concerned = survey.concerned(users, setting);
        Compiled with = concerned.stream()
                .filter(source -> setting.apply(source).isPresent())
                .findFirst()
                .orElse(null);
        if (with == null) {
            return Optional.empty();
        }
        String flag = setting.apply(with).orElseThrow();
        Optional<Compiled> other = concerned.stream()
                .filter(source -> !setting.apply(source).equals(Optional.of(flag)))
                .findFirst();
        if (family.changesSizes()) {
            if (other.isPresent()
                    && !survey.readings().including(List.of(with), users).isEmpty()) {
                throw twoLayouts(users.get(0), flag)
                        .evidence(with.name() + " was compiled with it, and "
                                + other.get().name() + " was not")
                        .hint("give all of the library's sources the same flags");
            }
            requireOfDependencies(flag, users);
        }
        return other.isPresent() ? Optional.empty() : Optional.of(flag);
    }

    /** The bindings use a dependency's own classes for its types. */
    private void requireOfDependencies(String flag, List<Path> users) {
        Optional<Path> foreign =
                users.stream().filter(header -> !headers.isOwn(header)).findFirst();
        if (foreign.isPresent() && !job.spec().flagsOfDependencies().words().contains(flag)) {
            throw twoLayouts(foreign.get(), flag)
                    .evidence("its headers include " + foreign.get() + ", whose library does not have that flag")
                    .hint("drop the flag, and give the types that need it an attribute such as packed");
        }
    }

    private PortException twoLayouts(Path header, String flag) {
        return new PortException(
                ErrorKind.TOOL_FAILED,
                "in the build of " + job.spec().need().name() + ", " + flag + " gives the types of "
                        + header.getFileName() + " two layouts");
    }

    /** Where only some sources have such a flag, they are variants that the library chooses among at run time. */
    private List<String> defining(String flags, String macros) {
        List<Path> users = headers.tested().stream()
                .filter(name -> name.matches(macros))
                .flatMap(name -> headers.users(name).stream())
                .toList();
        if (users.isEmpty()) {
            return List.of();
        }
        Function<Compiled, List<String>> setting = source -> source.run().arguments().stream()
                .filter(word -> word.matches(flags))
                .toList();
        List<List<String>> settings =
                survey.concerned(users, setting).stream().map(setting).toList();
        List<String> common = settings.stream()
                .limit(1)
                .flatMap(List::stream)
                .filter(flag -> settings.stream().allMatch(others -> others.contains(flag)))
                .toList();
        return !common.isEmpty() && changesLayout(common) ? common : List.of();
    }

    private boolean changesLayout(List<String> options) {
        List<String> usual = survey.sources().stream()
                .limit(1)
                .flatMap(source -> source.run().definitions().values().stream())
                .map(definition -> "-D" + definition)
                .filter(option -> !options.contains(option))
                .toList();
        return survey.trial()
                        .between(
                                "",
                                usual,
                                Stream.concat(usual.stream(), options.stream()).toList())
                == HeaderTrial.Effect.LAYOUT;
    }

    /** A user's build may define the macro unasked. Code with no sources is bound without it. */
    private boolean needsAssertions() {
        List<Path> users = headers.users(NDEBUG);
        return !headers.own(users).isEmpty()
                && !job.spec().macrosOfDependencies(job.machine()).contains(NDEBUG)
                && survey.concerned(users, source -> source.meaning(NDEBUG)).stream()
                        .allMatch(source -> source.meaning(NDEBUG).isEmpty())
                && changesLayout(List.of("-D" + NDEBUG));
    }
}
