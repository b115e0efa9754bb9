package dev.nativeports.bind.facade;

import dev.nativeports.bind.rules.Outputs;
import dev.nativeports.format.c.Aggregate;
import dev.nativeports.format.c.CType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import nativeports.runtime.internal.calls.Ownership;

/**
 * The variable that C writes an output to.
 *
 * @param value the expression for what C has written, in the type that the exact class has for it
 * @param family what the exact class's overloads take it as, if they offer a choice
 */
record Cell(
        List<String> declaration, String variable, String value, Optional<Overloads.Family> family, boolean isScratch) {
    static final String LENT = "lent$";

    static Cell ofBytes(String name, int size) {
        return new Cell(List.of("byte[] " + name + " = new byte[" + size + "];"), name, name, Optional.empty(), false);
    }

    /** {@code initial} is a {@code long} that a number has before the call. */
    static Cell of(Platform platform, CType parameter, int index, Optional<String> initial, boolean ownedMemory) {
        String name = "out$" + index;
        CType written = Outputs.written(parameter);
        String shortcut = platform.exact().type(parameter).shortcut();
        Optional<Overloads.Family> array = Optional.of(Overloads.Family.ARRAYS);
        if (parameter.pointee() instanceof Aggregate) {
            String type = platform.given(parameter.declaredPointee().orElseThrow());
            return new Cell(List.of(type + " " + name + " = new " + type + "();"), name, name, Optional.empty(), false);
        } else if (Outputs.arrayLength(parameter) > 0) {
            String fresh = String.valueOf(shortcut).replace("[]", "[" + Outputs.arrayLength(parameter) + "]");
            return new Cell(List.of(shortcut + " " + name + " = new " + fresh + ";"), name, name, array, false);
        }
        String type = platform.given(written);
        if (written.pointee() != null) {
            String fresh = ownedMemory && type.equals("Pointer")
                    ? platform.names().of(Ownership.class) + ".memory(null)"
                    : "new " + type + "((Pointer) null)";
            return new Cell(
                    List.of(type + " " + name + " = " + fresh + ";"),
                    name,
                    name,
                    Optional.of(Overloads.Family.HANDLES),
                    false);
        } else if (shortcut != null) {
            String element = shortcut.replace("[]", "");
            // A narrow enum with no sign is an int, and lies in an array of bytes or shorts.
            String value = type.equals(element) || element.equals("long")
                    ? name + "[0]"
                    : "(" + name + "[0] & " + (element.equals("byte") ? "0xFF)" : "0xFFFF)");
            return new Cell(
                    List.of(shortcut + " " + name + " = {(" + element + ") " + initial.orElse("0") + "};"),
                    name,
                    value,
                    array,
                    false);
        }
        String pointer = platform.given(parameter);
        List<String> lines =
                new ArrayList<>(List.of(pointer + " " + name + " = " + LENT + ".scratch(" + pointer + ".class, 8);"));
        initial.ifPresent(number -> lines.add(name + ".put(" + number + ");"));
        boolean masked = type.equals("long") && platform.exact().type(written).most() == 0xFFFFFFFFL;
        return new Cell(
                lines, name, masked ? "(" + name + ".get() & 0xFFFFFFFFL)" : name + ".get()", Optional.empty(), true);
    }
}
