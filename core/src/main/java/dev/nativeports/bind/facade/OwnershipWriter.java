package dev.nativeports.bind.facade;

import static dev.nativeports.bind.facade.Places.RESULT;
import static dev.nativeports.bind.facade.Platform.block;

import dev.nativeports.bind.api.Api;
import dev.nativeports.bind.api.Member;
import dev.nativeports.bind.api.ShippedRuntime;
import dev.nativeports.bind.rules.Check;
import dev.nativeports.bind.rules.FunctionRules;
import dev.nativeports.bind.rules.Outputs;
import dev.nativeports.bind.rules.Release;
import dev.nativeports.bind.union.JavaVariable;
import dev.nativeports.format.c.Aggregate;
import dev.nativeports.format.c.CType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.IntFunction;
import nativeports.runtime.internal.calls.Interruptions;
import nativeports.runtime.internal.calls.Marshal;
import nativeports.runtime.internal.calls.Ownership;
import nativeports.runtime.internal.calls.Results;

/** Writes an {@code Api} method's call with what settles who frees its results and arguments, however the call ends. */
record OwnershipWriter(Platform platform, FunctionRules rules, Places places, Optional<CheckWriter> check) {
    private static final String MARSHAL = ShippedRuntime.nameOf(Marshal.class);
    private static final String INTERRUPTIONS = ShippedRuntime.nameOf(Interruptions.class);

    /** Whatever C has handed over is freed if the method throws, and what was copied is freed in any case. */
    List<String> guardedCall(List<String> passed, Optional<String> returning) {
        CType type = platform.analysis().result(rules.function());
        String call =
                (type.isInteger() ? "(" + platform.given(type) + ") " : "") + platform.call(rules.function(), passed);
        List<String> discards = rules.results().stream()
                .filter(place -> places.closes(place)
                        || (place != Outputs.RESULT && places.parameter(place).pointee() instanceof Aggregate))
                .map(place -> ownership() + ".discard(" + places.raw(place) + ");")
                .toList();
        List<String> frees = rules.releases().entrySet().stream()
                .filter(entry -> entry.getValue().kind() == Release.Kind.AT_ONCE)
                .map(entry -> "if (" + results() + ".filled(" + places.raw(entry.getKey()) + ") != null) "
                        + free(entry.getValue(), places.raw(entry.getKey()), places::raw) + ";")
                .toList();
        boolean isVoid = type.resolved() == CType.Basic.VOID;
        boolean released = rules.releases().containsKey(Outputs.RESULT);
        List<String> after = settling();
        returning.ifPresent(after::add);
        if (after.equals(List.of("return " + RESULT + ";"))) {
            return List.of("return " + call + ";");
        }
        List<String> salvage = salvage(type);
        List<String> lines = new ArrayList<>();
        if (salvage.isEmpty()) {
            lines.add((isVoid ? "" : (released ? "" : platform.given(type) + " ") + RESULT + " = ") + closable(call)
                    + ";");
        } else {
            // C goes on after a callback has thrown, and the exception then takes the place of its result.
            lines.add((isVoid || released ? "" : platform.given(type) + " " + RESULT + "; ") + "long mark$ = "
                    + INTERRUPTIONS + ".mark();");
            lines.add("try { " + (isVoid ? "" : RESULT + " = ") + closable(call) + "; } catch (Throwable thrown$) {");
            lines.add("    if (" + INTERRUPTIONS + ".since(mark$)) { " + String.join(" ", salvage) + " }");
            lines.addAll(List.of("    throw thrown$;", "}"));
        }
        lines.addAll(after);
        if (discards.isEmpty() && frees.isEmpty()) {
            return lines;
        }
        List<String> ends = new ArrayList<>();
        if (!discards.isEmpty()) {
            ends.addAll(block("} catch (Throwable thrown$) {", discards, List.of("    throw thrown$;")));
        }
        if (!frees.isEmpty()) {
            ends.addAll(block("} finally {", platform.keepingErrno(frees), List.of()));
        }
        ends.add("}");
        List<String> all =
                new ArrayList<>(released ? List.of(platform.given(type) + " " + RESULT + " = null;") : List.of());
        all.addAll(block("try {", lines, ends));
        return all;
    }

    /** A {@code void *} that is to be owned needs a class that can be closed. */
    private String closable(String result) {
        return places.closes(Outputs.RESULT)
                        && platform.given(places.type(Outputs.RESULT)).equals("Pointer")
                ? results() + ".filled(" + ownership() + ".memory(" + result + "))"
                : result;
    }

    /** The statements that settle who frees what, when C has returned and a callback's exception is on its way out. */
    private List<String> salvage(CType type) {
        Optional<String> recovery = recovered(type).map(value -> RESULT + " = " + value + ";");
        List<String> lines = new ArrayList<>();
        if (outcomeDecidesOwners() && (recovery.isPresent() || type.resolved() == CType.Basic.VOID)) {
            recovery.ifPresent(lines::add);
            lines.add("try { " + String.join(" ", settling()) + " } catch (java.lang.RuntimeException lesser$) {}");
            return lines;
        }
        lines.addAll(disowning());
        if (rules.releases().containsKey(Outputs.RESULT) && recovery.isPresent()) {
            lines.add(recovery.get());
            lines.addAll(owning());
        }
        return lines;
    }

    /** Whether a failure has an error to free, or leaves an argument with the program. A call that was unwound has no outcome. */
    private boolean outcomeDecidesOwners() {
        boolean freesError = rules.check()
                .flatMap(Check::cleanup)
                .filter(cleanup -> cleanup.parts().count() > 1)
                .isPresent();
        boolean mayRefuse = check.isPresent()
                && !rules.consumed().always()
                && !rules.consumed().parameters().isEmpty();
        return (freesError || mayRefuse) && !unwinds();
    }

    private boolean unwinds() {
        return platform.analysis().conventions().unwinds(rules.function().name());
    }

    /** The expression for the result of an interrupted call, if one of its type is kept. */
    private Optional<String> recovered(CType type) {
        String word = INTERRUPTIONS + ".result()";
        if (type.pointee() != null) {
            return Optional.of(
                    closable(results() + ".filled(" + platform.cast(type, MARSHAL + ".toPointer(" + word + ")") + ")"));
        } else if (type.resolved() instanceof Aggregate && !unwinds()) {
            return Optional.of(INTERRUPTIONS + ".result(new " + platform.given(type) + "())");
        } else if (type.resolved() == CType.Basic.BOOL) {
            return Optional.of(word + " != 0");
        }
        return type.isInteger() ? Optional.of(platform.cast(type, word)) : Optional.empty();
    }

    private List<String> owning() {
        return own(Outputs.RESULT).stream()
                .map(statement -> "if (" + RESULT + " != null) " + statement)
                .toList();
    }

    /** The statements that own the result, check the status, and give up what C has taken over. */
    private List<String> settling() {
        List<String> lines = new ArrayList<>(owning());
        int beforeCheck = lines.size();
        check.ifPresent(writer -> lines.addAll(writer.statements()));
        Optional<String> tolerated = check.flatMap(CheckWriter::tolerated);
        if (rules.consumed().always()) {
            lines.addAll(beforeCheck, disowning());
        } else {
            disowning()
                    .forEach(statement -> lines.add(
                            tolerated.map(variable -> "if (!" + variable + ") ").orElse("") + statement));
        }
        return lines;
    }

    private List<String> disowning() {
        return rules.consumed().parameters().stream()
                .map(index -> ownership() + ".disown(" + places.raw(index) + ");")
                .toList();
    }

    /** The statement that makes {@code close()} free a place. */
    Optional<String> own(int place) {
        Release release = rules.releases().get(place);
        if (release == null || !places.closes(place)) {
            return Optional.empty();
        } else if (release.kind() == Release.Kind.DESTRUCTOR) {
            return Optional.of(places.raw(place) + "."
                    + Member.ownedMethod(Release.freed(platform.analysis(), places.type(place))
                            .orElseThrow()) + "();");
        }
        // The cast keeps a function that clears the handle from clearing its owner.
        String freed = "new " + places.javaType(place).type() + "((Pointer) result)";
        String body = "Ownership." + (release.kind() == Release.Kind.CONTENTS ? "ownContents" : "own")
                + "(result, () -> " + free(release, freed, index -> "given" + index) + ");";
        List<JavaVariable> parameters = new ArrayList<>(List.of(JavaVariable.of("Object", "result")));
        List<String> passed = new ArrayList<>(List.of(places.raw(place)));
        for (int index : new TreeSet<>(release.arguments())) {
            parameters.add(JavaVariable.of("Object", "given" + index));
            passed.add(places.raw(index));
        }
        return Optional.of(platform.helpers().method("own", "void", parameters, List.of(body)) + "("
                + String.join(", ", passed) + ");");
    }

    /** {@code argument} gives the expression for one of the call's parameters. */
    private String free(Release release, String pointer, IntFunction<String> argument) {
        Api.Callable free = release.function();
        if (free == null) {
            return "Pointer.free(" + pointer + ")";
        }
        List<String> passed = new ArrayList<>();
        for (CType.Parameter parameter : free.type().parameters()) {
            CType type = parameter.type();
            passed.add(
                    passed.size() < release.arguments().size()
                            ? "("
                                    + platform.names()
                                            .type(platform.exact()
                                                    .type(type)
                                                    .taken()
                                                    .type()) + ") "
                                    + argument.apply(release.arguments().get(passed.size()))
                            : type.pointee() instanceof CType.Pointer ? pointer : platform.cast(type, pointer));
        }
        return platform.call(free, passed);
    }

    private String ownership() {
        return platform.names().of(Ownership.class);
    }

    private String results() {
        return platform.names().of(Results.class);
    }
}
