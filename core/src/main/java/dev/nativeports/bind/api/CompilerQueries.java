package dev.nativeports.bind.api;

import dev.nativeports.bind.compile.CompilerWorkspace;
import dev.nativeports.process.Commands;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Questions for the target's compiler. Each becomes a marked constant in an object file, which is read and never run,
 * so it works for any target and any object format.
 */
final class CompilerQueries {
    private static final String SOURCE = "questions.c";
    private static final Pattern BLAMED = Pattern.compile("questions[.]c[:(](\\d+)");
    private static final long MARK = 0x6e70_a5c3_19e7_d24bL;
    private static final int ANSWER_BYTES = 48;

    private final List<String> lines = new ArrayList<>();
    private final Map<Integer, String> subjects = new HashMap<>();
    private final Set<String> refused = new HashSet<>();
    private final Map<String, Answer> answers = new HashMap<>();

    private final Set<String> literals = new HashSet<>();
    private final Map<String, ByteBuffer> contents = new HashMap<>();

    /** Three integers and a real, whose meaning is the question's. */
    record Answer(long first, long second, long third, double real) {}

    CompilerQueries(String includes) {
        lines.addAll(includes.lines().toList());
        lines.add("#include <stddef.h>");
        // Without AVX, GCC's _Alignof is at most 16, though code for AVX relies on a vector's whole alignment.
        lines.addAll(List.of(
                "#ifdef __GNUC__",
                "#define nativeports_alignof __alignof__",
                "#else",
                "#define nativeports_alignof _Alignof",
                "#endif"));
        lines.add("struct nativeports_answer { long long mark, line, first, second, third; double real; };");
    }

    void ask(String subject, String first, String second, String third, String real) {
        askAfter("", subject, first, second, third, real);
    }

    /** The same with a declaration that the question needs. */
    void askAfter(String declaration, String subject, String first, String second, String third, String real) {
        int line = lines.size() + 1;
        tryOut(
                subject,
                declaration + "const struct nativeports_answer nativeports_" + line + " = { " + MARK + "LL, " + line
                        + ", (long long)(" + first + "), " + second + ", " + third + ", (double)(" + real + ") };");
    }

    /** Asks for the content of a string literal with elements of this type. The answer has its size and an element's. */
    void askText(String subject, String element, String literal) {
        int line = lines.size() + 1;
        literals.add(subject);
        tryOut(
                subject,
                ("const struct { struct nativeports_answer nativeports_a; %1$s nativeports_t[sizeof(%2$s) / sizeof(%1$s)]; }"
                                + " nativeports_%3$s = { { %4$sLL, %3$s, sizeof(%2$s), sizeof(%1$s), 0, 0 }, %2$s };")
                        .formatted(element, literal, line, MARK));
    }

    /** The elements of a string literal, without the zero at its end. */
    ByteBuffer content(String subject) {
        ByteBuffer content = Objects.requireNonNull(contents.get(subject));
        return content.duplicate().order(content.order());
    }

    /** Adds a line of C that may fail to compile. */
    void tryOut(String subject, String line) {
        lines.add(line);
        subjects.put(lines.size(), subject);
    }

    void add(String line) {
        lines.add(line);
    }

    boolean isRefused(String subject) {
        return refused.contains(subject);
    }

    Optional<Answer> answer(String subject) {
        return Optional.ofNullable(answers.get(subject));
    }

    /** Compiles the questions, again and again without those that the compiler blames. */
    void submit(CompilerWorkspace workspace, String purpose) {
        List<String> command = workspace.lines().compileC(SOURCE, false);
        while (true) {
            workspace.write(SOURCE, String.join("\n", lines) + "\n");
            Commands.Result result = workspace.run(command);
            if (result.ok()) {
                read(workspace.read(workspace.lines().object(SOURCE)));
                return;
            }
            int before = subjects.size();
            BLAMED.matcher(workspace.lines().toolchain().messages(result))
                    .results()
                    .forEach(place -> withdraw(Integer.parseInt(place.group(1))));
            if (subjects.size() == before) {
                throw workspace.failure(command, result, purpose);
            }
        }
    }

    private void withdraw(int line) {
        String subject = subjects.remove(line);
        if (subject != null) {
            refused.add(subject);
            lines.set(line - 1, "");
        }
    }

    private void read(byte[] object) {
        for (ByteOrder order : List.of(ByteOrder.LITTLE_ENDIAN, ByteOrder.BIG_ENDIAN)) {
            ByteBuffer bytes = ByteBuffer.wrap(object).order(order);
            for (int at = 0; at + ANSWER_BYTES <= object.length; at++) {
                String subject = bytes.getLong(at) == MARK ? subjects.get((int) bytes.getLong(at + 8)) : null;
                if (subject != null) {
                    LongBuffer words =
                            bytes.slice(at, ANSWER_BYTES).order(order).asLongBuffer();
                    answers.put(
                            subject, new Answer(words.get(2), words.get(3), words.get(4), bytes.getDouble(at + 40)));
                    if (literals.contains(subject)) {
                        int length = (int) (words.get(2) - words.get(3));
                        contents.put(
                                subject, bytes.slice(at + ANSWER_BYTES, length).order(order));
                    }
                }
            }
            if (!answers.isEmpty()) {
                return;
            }
        }
    }
}
