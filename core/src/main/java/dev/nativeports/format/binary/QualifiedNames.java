package dev.nativeports.format.binary;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the name of a C++ function or variable out of its symbol. It is no demangler: it stops where the types begin. */
public final class QualifiedNames {
    private static final Pattern START = Pattern.compile("_Z(N[rVK]*[RO]?)?");
    /** Allocators replace {@code new} and {@code delete}, which says nothing of their API. */
    private static final Pattern OPERATOR = Pattern.compile("(?!n[wa]|d[la])[a-z][a-zA-Z]");

    private static final Pattern LENGTH = Pattern.compile("B?([1-9][0-9]{0,3})");
    private static final Pattern CONSTRUCTOR = Pattern.compile("C[123]|D[012]");
    private static final Pattern MICROSOFT = Pattern.compile("[?]([?][01])?((?:\\w++@)++)@");

    private QualifiedNames() {}

    /**
     * Its scopes and then its own name. A constructor or destructor has its class's name, every operator is {@code operator},
     * and the list ends at the first template. It is empty for the compiler's tables and all that is in {@code std}.
     */
    public static List<String> parts(String symbol) {
        List<String> parts = symbol.startsWith("?") ? microsoft(symbol) : itanium(symbol);
        return parts.isEmpty() || parts.get(0).equals("std") || parts.get(0).startsWith("__") ? List.of() : parts;
    }

    private static List<String> itanium(String symbol) {
        Matcher start = START.matcher(symbol);
        if (!start.lookingAt()) {
            return List.of();
        }
        List<String> parts = new ArrayList<>();
        int at = start.end();
        Matcher length = LENGTH.matcher(symbol);
        while (length.region(at, symbol.length()).lookingAt()) {
            at = length.end() + Integer.parseInt(length.group(1));
            if (at > symbol.length()) {
                return List.of();
            } else if (!length.group().startsWith("B")) {
                // A B starts an ABI tag.
                parts.add(symbol.substring(length.end(), at));
            }
            if (start.group(1) == null) {
                return parts;
            }
        }
        if (!parts.isEmpty()
                && CONSTRUCTOR.matcher(symbol).region(at, symbol.length()).lookingAt()) {
            parts.add(parts.get(parts.size() - 1));
            return parts;
        }
        if (OPERATOR.matcher(symbol).region(at, symbol.length()).lookingAt()) {
            parts.add("operator");
            return parts;
        }
        return symbol.startsWith("E", at) || symbol.startsWith("I", at) ? parts : List.of();
    }

    private static List<String> microsoft(String symbol) {
        Matcher found = MICROSOFT.matcher(symbol);
        if (!found.lookingAt()) {
            return List.of();
        }
        List<String> parts = new ArrayList<>(List.of(found.group(2).split("@", 0)));
        if (found.group(1) != null) {
            parts.add(0, parts.get(0));
        }
        Collections.reverse(parts);
        return parts;
    }
}
