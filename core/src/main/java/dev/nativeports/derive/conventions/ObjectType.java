package dev.nativeports.derive.conventions;

import dev.nativeports.format.c.Aggregate;
import dev.nativeports.format.c.CType;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A struct or a typedef of {@code void *} that functions make and free.
 *
 * @param name as a portfile names it
 * @param isOpaque whether a program cannot allocate one itself
 * @param isCounted whether it has a member that counts its references
 */
record ObjectType(String name, boolean isOpaque, boolean isCounted) {
    /** What a pointer points to, unless that is constant. */
    static Optional<ObjectType> of(CType pointer) {
        if (!(pointer.resolved() instanceof CType.Pointer declared)
                || declared.target().isConst()) {
            return Optional.empty();
        } else if (pointer.pointee() instanceof Aggregate struct) {
            Optional<String> name =
                    struct.names().stream().map(CType.Named::name).findFirst().or(struct::spelling);
            boolean counted = struct.fields().stream()
                    .anyMatch(field -> field.name().matches("(?i)_*(n|num)?_?ref(erence)?s?_?(count|cnt)?_*"));
            return name.map(found -> new ObjectType(found, !struct.isComplete(), counted));
        }
        return Stream.concat(pointer.typedefs().stream(), declared.target().typedefs().stream())
                .filter(typedef -> pointer.pointee() == CType.Basic.VOID)
                .findFirst()
                .map(typedef -> new ObjectType(typedef.name(), true, false));
    }

    /** What a parameter is, or is the address of. */
    static Stream<ObjectType> in(CType parameter) {
        return of(parameter).or(() -> parameter.declaredPointee().flatMap(ObjectType::of)).stream();
    }

    /** What a function gives as its result or through a parameter. */
    static Stream<ObjectType> givenBy(CType.Function function) {
        Stream<CType> outputs = function.parameters().stream()
                .flatMap(parameter -> parameter.type().declaredPointee().stream())
                .filter(target -> !target.isConst());
        return Stream.concat(Stream.of(function.result()), outputs).flatMap(type -> of(type).stream());
    }
}
