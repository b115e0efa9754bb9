package dev.nativeports.format.c;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Follows the pragmas as the parser passes them, and turns those in force into attributes. */
final class Pragmas {
    /** The words after {@code #pragma}, and how many tokens of C come before them. */
    record Pragma(int position, List<Token> words) {}

    /** What {@code clang attribute} gives, and the words that say to what. */
    private record Region(String namespace, Attributes attributes, String subjects) {}

    private final Deque<Pragma> waiting;
    private final SymbolNames symbols;
    private final Deque<Attributes> savedTargets = new ArrayDeque<>();
    private final List<Region> regions = new ArrayList<>();

    /** By file. Nothing tells where an unknown pragma ends, so it counts for the rest of its own. */
    private final Map<String, Attributes> unknown = new HashMap<>();

    private Attributes targets = new Attributes();
    private boolean byteOrder;

    Pragmas(List<Pragma> pragmas, SymbolNames symbols) {
        this.waiting = new ArrayDeque<>(pragmas);
        this.symbols = symbols;
    }

    /** Takes in those that stand before the token at this position. */
    void advanceTo(int position) {
        while (!waiting.isEmpty() && waiting.getFirst().position() <= position) {
            apply(waiting.removeFirst().words());
        }
    }

    /** The attributes of a function that is declared here. */
    Attributes ofFunction(Origin origin) {
        return inForce(origin, "function").and(targets);
    }

    Attributes ofVariable(Origin origin) {
        return inForce(origin, "variable");
    }

    /** The attributes of a struct or union that is defined here. */
    Attributes ofAggregate(Origin origin) {
        Attributes found = inForce(origin, "record");
        if (byteOrder) {
            found.add(Attributes.BYTE_ORDER);
        }
        return found;
    }

    /** The attributes that a typedef or a member gives to the function types in it. */
    Attributes ofFunctionType() {
        return ofRegions("functionType");
    }

    private Attributes inForce(Origin origin, String subject) {
        return ofRegions(subject).and(unknown.getOrDefault(origin.file(), new Attributes()));
    }

    private Attributes ofRegions(String subject) {
        Attributes found = new Attributes();
        regions.stream()
                .filter(region -> region.subjects().contains(subject))
                .forEach(region -> found.addAll(region.attributes()));
        return found;
    }

    void apply(List<Token> words) {
        if (words.isEmpty()) {
            return;
        }
        boolean qualified =
                words.size() > 1 && (words.get(0).is("GCC") || words.get(0).is("clang"));
        String name = words.get(0).text() + (qualified ? ":" + words.get(1).text() : "");
        List<Token> rest = words.subList(qualified ? 2 : 1, words.size());
        switch (name) {
            case "redefine_extname" -> {
                if (rest.size() == 2) {
                    symbols.rename(rest.get(0).text(), rest.get(1).text());
                }
            }
            case "weak" -> {
                if (!rest.isEmpty()) {
                    // With a second name it defines an alias, as assembly would.
                    symbols.mark(rest.get(0).text(), rest.size() == 1 ? "weak" : Attributes.ASSEMBLY);
                }
            }
            case Attributes.BYTE_ORDER -> byteOrder = !Token.join(rest).equals("default");
            case "GCC:target" -> {
                Attributes more = new Attributes();
                rest.stream()
                        .filter(word -> word.kind() == Token.Kind.STRING)
                        .forEach(word -> more.add("target", List.of(word)));
                targets = targets.and(more);
            }
            case "GCC:push_options" -> savedTargets.push(targets);
            case "GCC:pop_options" -> targets = savedTargets.isEmpty() ? targets : savedTargets.pop();
            case "GCC:reset_options" -> targets = new Attributes();
            case "clang:attribute" -> region(rest);
            default -> {
                if (!KnownAttributes.isHarmlessPragma(name)) {
                    unknown.computeIfAbsent(words.get(0).origin().file(), file -> new Attributes())
                            .add("#pragma " + name.replace(':', ' '));
                }
            }
        }
    }

    private void region(List<Token> words) {
        String namespace =
                words.size() > 2 && words.get(1).is(".") ? words.get(0).text() : "";
        List<Token> rest = words.subList(namespace.isEmpty() ? 0 : 2, words.size());
        String verb = rest.isEmpty() ? "" : rest.get(0).text();
        if (verb.equals("pop")) {
            for (int i = regions.size() - 1; i >= 0; i--) {
                if (regions.get(i).namespace().equals(namespace)) {
                    regions.remove(i);
                    return;
                }
            }
            return;
        }
        int split = rest.stream().map(Token::text).toList().indexOf("apply_to");
        Attributes attributes = new Attributes();
        attributes.read(rest.subList(0, Math.max(0, split)).stream()
                .filter(word -> !word.is("push") && !Keywords.ATTRIBUTES.contains(word.text()))
                .toList());
        String subjects = Token.join(rest.subList(split + 1, rest.size()));
        if (verb.equals("push") || regions.isEmpty()) {
            regions.add(new Region(namespace, attributes, subjects));
        } else {
            Region last = regions.remove(regions.size() - 1);
            regions.add(new Region(last.namespace(), last.attributes().and(attributes), last.subjects() + subjects));
        }
    }
}
