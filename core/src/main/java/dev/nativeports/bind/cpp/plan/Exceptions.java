package dev.nativeports.bind.cpp.plan;

import dev.nativeports.bind.cpp.map.BoundType;
import dev.nativeports.bind.cpp.map.Keys;
import dev.nativeports.bind.cpp.map.Names;
import dev.nativeports.bind.cpp.model.CppFunction.Kind;
import dev.nativeports.bind.cpp.model.CppRecord;
import dev.nativeports.bind.cpp.model.CppType;
import dev.nativeports.bind.cpp.plan.Operation.Flag;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Plans what the classes that a library throws have besides their members. */
final class Exceptions {
    private final Context context;
    private int describers;

    Exceptions(Context context) {
        this.context = context;
    }

    void addTo(Scope scope) {
        CppRecord record = scope.owner().orElseThrow().record();
        if (isNamedSo(record)) {
            addDescriber(scope);
        }
        if (context.api()
                .lineage(record)
                .anyMatch(each -> each.type().place().name().matches("(?i).*(error|exception)")
                        || each.bases().stream().anyMatch(Exceptions::isStandard))) {
            addCatcher(scope);
        }
    }

    /** The standard's exceptions are not bound, so a class that derives from one gets its {@code what()}. */
    static Optional<Operation> message(CppRecord record) {
        CppType letter = new CppType(CppType.Kind.NUMBER, "char", true, 1, List.of(), false, null);
        return record.bases().stream()
                .filter(Exceptions::isStandard)
                .filter(base -> record.functions().stream()
                        .noneMatch(each -> each.name().equals("what")))
                .findFirst()
                .map(base -> new Operation(
                        new Outcome(record.spelling(), false),
                        "/** Its message. */\n",
                        "what",
                        Operation.Role.METHOD,
                        EnumSet.of(Flag.CONST, Flag.SECONDARY),
                        List.of(),
                        0,
                        new CppType(CppType.Kind.POINTER, "const char *", false, -1, List.of(letter), false, null),
                        arguments -> "self.what()"));
    }

    private static boolean isNamedSo(CppRecord record) {
        return record.type().place().name().matches("(?i).*(error|exception).*");
    }

    private static boolean isStandard(CppRecord.Base base) {
        return base.isPublic()
                && base.type().named() != null
                && base.type().place().isStandard()
                && base.type()
                        .place()
                        .name()
                        .matches("exception|.*_error|bad_.*|invalid_argument|out_of_range|failure");
    }

    private void addCatcher(Scope scope) {
        Scope.Owner owner = scope.owner().orElseThrow();
        BoundType bound = owner.bound();
        long key = Keys.of("caught " + bound.name());
        context.plan()
                .addEntry(
                        key,
                        Shape.SERVICE,
                        "return np_::caught<" + owner.record().spelling() + ">(j0);",
                        Set.of(),
                        scope.group(""));
        String text =
                "public static %s caught(nativeports.CppException failure) {\n    return %sThrown.as(%s, failure, %s);\n}"
                        .formatted(
                                bound.name(),
                                Names.RUNTIME,
                                bound.descriptor(),
                                context.plan().function(key));
        scope.java()
                .members()
                .add(Member.of(
                        "caught(nativeports.CppException)",
                        "/** The object that C++ has thrown, or null if it is not of this class. */\n",
                        text,
                        Set.of(key)));
    }

    /** An exception that is no {@code std::exception} mostly has its message under one of a few names. */
    private void addDescriber(Scope scope) {
        CppRecord record = scope.owner().orElseThrow().record();
        record.functions().stream()
                .filter(function -> function.kind() == Kind.METHOD
                        && function.place().isPublic()
                        && function.name().matches("(?i)what|(get_?)?(msg|message)")
                        && !function.isTemplate()
                        && function.required() == 0
                        && context.codecs().facts().isText(function.result().bare()))
                .findFirst()
                .ifPresent(function -> {
                    long key = Plan.FIRST_DESCRIBER + describers++;
                    String code =
                            "NP_ENTRY void np_%s(std::string &message) { try { throw; } catch (%s &failure) { message = np_::copy_of(failure.%s()); } catch (...) {} }"
                                    .formatted(Keys.hex(key), record.spelling(), function.name());
                    context.plan().add(new Unit(key, scope.group(""), code, Set.of(), Unit.Kind.ENTRY));
                });
    }
}
