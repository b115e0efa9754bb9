package dev.nativeports.bind.cpp.plan;

import dev.nativeports.bind.api.ShippedRuntime;
import dev.nativeports.bind.cpp.map.Arguments;
import dev.nativeports.bind.cpp.map.BoundType;
import dev.nativeports.bind.cpp.map.CountedArguments;
import dev.nativeports.bind.cpp.map.Form;
import dev.nativeports.bind.cpp.map.Form.Note;
import dev.nativeports.bind.cpp.map.Keys;
import dev.nativeports.bind.cpp.map.Names;
import dev.nativeports.bind.cpp.map.Result;
import dev.nativeports.bind.cpp.map.Result.Carrier;
import dev.nativeports.bind.cpp.map.Site;
import dev.nativeports.bind.cpp.map.Site.Keeping;
import dev.nativeports.bind.cpp.plan.Operation.Flag;
import dev.nativeports.bind.cpp.plan.Operation.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.stream.Stream;
import nativeports.runtime.internal.calls.Marshal;

/** Writes the statements of a Java method that calls one entry. A call of numbers and plain objects allocates nothing. */
final class Bodies {
    private static final String KEEP = ShippedRuntime.nameOf(Marshal.class) + ".keep(%s);";

    private final Plan plan;
    private final Scope scope;

    Bodies(Plan plan, Scope scope) {
        this.plan = plan;
        this.scope = scope;
    }

    /** {@code slot} is that of the virtual function which it calls, if Java can override that. */
    List<String> of(Entry entry, List<Form> forms, List<String> names, Result result, OptionalInt slot) {
        Operation operation = entry.mapping().operation();
        boolean isMethod = operation.role() == Role.METHOD;
        boolean isOrdinary = entry.mapping().site().keeps(Keeping.POINTERS) && isMethod;
        boolean hasCall = operation.role() == Role.CONSTRUCTOR
                || entry.hasBag()
                || entry.reads()
                || entry.replies()
                || result.java().contains("c$.")
                || forms.stream().anyMatch(form -> form.note().compareTo(isOrdinary ? Note.HOLDS : Note.USES) >= 0);
        List<String> lines = new ArrayList<>();
        List<String> words = new ArrayList<>();
        List<String> arrays = new ArrayList<>();
        List<String> after = new ArrayList<>();
        List<String> kept = new ArrayList<>();
        if (isMethod) {
            int depth = scope.owner().orElseThrow().bound().depth();
            words.add(Names.RUNTIME + "Cpp." + (operation.is(Flag.CONST) ? "read" : "write") + "(this, " + depth + ")");
            kept.add(KEEP.formatted("this"));
        }
        for (int i = 0; i < forms.size(); i++) {
            Form form = forms.get(i);
            String name = names.get(i);
            Stream.of(
                            withCount(form.before(), names.subList(i + 1, names.size()))
                                    .replace(CountedArguments.COUNT_BEFORE, names.get(Math.max(0, i - 1))),
                            note(form.note(), hasCall))
                    .filter(line -> !line.isEmpty())
                    .forEach(line ->
                            lines.add(fill(line, name).replace(Arguments.RECEIVER, isMethod ? "this" : "null")));
            form.words().forEach(word -> words.add(fill(word, name)));
            form.arrays().forEach(array -> arrays.add(fill(array, name)));
            Stream.of(form.after()).filter(line -> !line.isEmpty()).forEach(line -> after.add(fill(line, name)));
            kept.addAll(form.note() == Note.NONE ? List.of() : List.of(KEEP.formatted(name)));
        }
        if (entry.forSubclass()) {
            long deleter = Subclasses.deleter(scope.owner().orElseThrow().bound());
            lines.add("c$.subclass(this, OVERRIDES$, " + plan.function(deleter) + ");");
        }
        if (hasCall && replacesItsLast(entry)) {
            after.add(0, "c$.returned();");
        }
        words.addAll(entry.hasBag() ? List.of("c$.bag(" + !isBagForReceiver(entry) + ")") : List.of());
        words.addAll(arrays);
        words.addAll(entry.reads() ? List.of("c$.written()") : List.of());
        words.add(function(entry, hasCall, slot));
        lines.addAll(outcome(entry, result, plan.call(entry.shape(), words), after, kept));
        return hasCall ? inCall(lines, isMethod) : lines;
    }

    private static String withCount(String statements, List<String> rest) {
        return rest.isEmpty() && statements.contains(CountedArguments.COUNT)
                ? statements.replaceAll("[^;]*" + CountedArguments.COUNT + "[^;]*;", "")
                : statements.replace(
                        CountedArguments.COUNT, rest.stream().findFirst().orElse(""));
    }

    private static boolean isBagForReceiver(Entry entry) {
        Site site = entry.mapping().site();
        return site.keeps(Keeping.MEMORY)
                || (site.keeps(Keeping.POINTERS) && !site.resultPoints() && !site.givesHandle());
    }

    private static String note(Note note, boolean hasCall) {
        if (note == Note.NONE || note == Note.LENDS) {
            return "";
        }
        return hasCall
                ? "c$." + note.name().toLowerCase(Locale.ROOT) + "(@n);"
                : Names.RUNTIME + "Cpp.offer(this, @n, " + (note == Note.CHANGES) + ");";
    }

    private String function(Entry entry, boolean hasCall, OptionalInt slot) {
        Operation operation = entry.mapping().operation();
        String function = plan.function(entry.key());
        if (hasCall) {
            String holder = entry.mapping().site().keeps(Keeping.ALL)
                    ? "BY_NEW_OBJECT"
                    : !entry.mapping().site().keeps(Keeping.POINTERS)
                            ? "BY_RESULTS"
                            : operation.role() == Role.METHOD ? "BY_RECEIVER" : "FOREVER";
            long place = replacesItsLast(entry) ? Keys.of(scope.java().name() + operation.name()) : 0;
            function = "c$.start(%s, %sCall.%s, %s)".formatted(function, Names.RUNTIME, holder, Keys.literal(place));
        }
        return slot.isPresent()
                ? "%sCpp.callBase(this, %d, %s)".formatted(Names.RUNTIME, slot.getAsInt(), function)
                : function;
    }

    /** A setter with an index or a key may store any number of things, but one whose data comes first has one place for it. */
    private static boolean replacesItsLast(Entry entry) {
        Operation operation = entry.mapping().operation();
        List<Form> forms = entry.mapping().usual();
        boolean startsWithData = entry.hasBag()
                && !forms.get(0).arrays().isEmpty()
                && forms.stream().noneMatch(form -> form.note() == Note.HOLDS);
        return operation.is(Flag.ASSIGNS)
                || (operation.name().matches("[sS]et(?![a-z]).+")
                        && (operation.parameters().size() == 1 || startsWithData));
    }

    private List<String> outcome(Entry entry, Result result, String call, List<String> after, List<String> kept) {
        List<String> lines = new ArrayList<>();
        String raw = entry.replies() ? "c$.word()" : call;
        if (entry.replies()) {
            lines.add("c$.reading(" + call + ");");
        }
        boolean isConstructor = entry.mapping().operation().role() == Role.CONSTRUCTOR;
        if (isConstructor) {
            BoundType bound = scope.owner().orElseThrow().bound();
            lines.add("c$.construct(this, " + bound.descriptor() + ", " + raw + ");");
        } else if (result.carrier() != Carrier.NOTHING) {
            lines.add(result.type() + " r$ = " + result.java().replace("@r", raw) + ";");
        } else if (!entry.replies()) {
            lines.add(call + ";");
        }
        lines.addAll(after);
        lines.addAll(kept);
        lines.add(isConstructor || result.carrier() == Carrier.NOTHING ? "return;" : "return r$;");
        return lines;
    }

    private List<String> inCall(List<String> lines, boolean isMethod) {
        List<String> all = new ArrayList<>();
        all.add("%1$sCall c$ = new %1$sCall(%2$s, %3$s);"
                .formatted(Names.RUNTIME, plan.layer(), isMethod ? "this" : "null"));
        all.add("try {");
        lines.forEach(line -> all.add("    " + line));
        all.addAll(List.of("} finally {", "    c$.end();", "}"));
        return all;
    }

    private String fill(String code, String name) {
        return code.replace("@n", name).replace(Arguments.LAYER, plan.layer());
    }
}
