package dev.nativeports.bind.cpp.read;

import dev.nativeports.bind.cpp.model.CppApi;
import dev.nativeports.bind.cpp.model.CppFunction;
import dev.nativeports.bind.cpp.model.CppRecord;
import dev.nativeports.bind.cpp.model.CppType;
import dev.nativeports.bind.cpp.model.CppVariable;
import dev.nativeports.bind.cpp.model.StandardType;
import dev.nativeports.bind.cpp.model.Trait;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Corrects the compiler on what can be copied: a standard container says that it can, whatever it holds. */
final class Copying {
    private Copying() {}

    static void correct(CppApi api) {
        api.records().values().stream()
                .filter(record -> record.is(Trait.COPYABLE) && cannot(record.type(), api, new HashSet<>()))
                .toList()
                .forEach(record -> record.forget(Trait.COPYABLE));
    }

    private static boolean cannot(CppType type, CppApi api, Set<String> seen) {
        Optional<StandardType> standard = StandardType.of(type, api);
        if (!seen.add(type.spelling())) {
            return false;
        } else if (standard.isPresent()) {
            return standard.get() == StandardType.UNIQUE
                    || (standard.get() != StandardType.SHARED
                            && type.parts().stream()
                                    .limit(standard.get().contents())
                                    .anyMatch(part -> isUndefined(part, api) || cannot(part, api, seen)));
        }
        return api.record(type).filter(record -> cannot(record, api, seen)).isPresent();
    }

    /** A class may have a vector of one that only the library's source defines. */
    private static boolean isUndefined(CppType type, CppApi api) {
        return type.is(CppType.Kind.RECORD)
                && api.isOwn(type.place())
                && !type.needsInstantiation()
                && api.record(type)
                        .map(record -> api.reached().containsKey(type.spelling()) && !record.is(Trait.COMPLETE))
                        .orElse(true);
    }

    private static boolean cannot(CppRecord record, CppApi api, Set<String> seen) {
        Optional<CppFunction> own = record.copyConstructor().filter(found -> !found.is(CppFunction.Mark.DEFAULTED));
        if (own.isPresent()
                || (record.is(Trait.DEFAULT_CONSTRUCTIBLE)
                        && record.is(Trait.DELETABLE)
                        && !record.is(Trait.COPYABLE))) {
            return own.map(found -> found.is(CppFunction.Mark.DELETED)).orElse(true);
        }
        return Stream.concat(
                        record.bases().stream().map(CppRecord.Base::type),
                        record.variables().stream()
                                .filter(member -> !member.isStatic())
                                .map(CppVariable::type))
                .anyMatch(part -> cannot(part, api, seen));
    }
}
