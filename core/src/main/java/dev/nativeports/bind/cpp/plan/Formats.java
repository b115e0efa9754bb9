package dev.nativeports.bind.cpp.plan;

import dev.nativeports.bind.cpp.model.CppFunction;
import dev.nativeports.bind.cpp.model.CppType;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Binds a function like {@code printf} as one that takes finished text, which Java can format itself. */
final class Formats {
    private static final Pattern WRITES = Pattern.compile(
            "(?i)(?!.*scan).*(log|print|format|append|trace|debug|info|notice|warn|error|fatal|critical|message).*");

    private Formats() {}

    /** For one that has {@code ...}. */
    static boolean isLikePrintf(CppFunction function, Context context) {
        List<CppType> types = function.parameterTypes();
        int last = types.size() - 1;
        return last >= 0
                && function.place().isPublic()
                && types.get(last).is(CppType.Kind.POINTER)
                && context.codecs().facts().isText(types.get(last))
                && function.declared(last).name().matches("(?i).*(fmt|format).*")
                && WRITES.matcher(function.name()).matches();
    }

    static Operation withPlainText(Operation operation) {
        List<Operation.Parameter> all = new ArrayList<>(operation.parameters());
        int last = all.size() - 1;
        all.set(last, new Operation.Parameter("text", SizedText.VIEW));
        return operation.taking(all, all.size(), arguments -> {
            List<String> given = new ArrayList<>(arguments);
            given.set(last, arguments.get(last) + ".data()");
            given.add(last, "\"%s\"");
            return given;
        });
    }
}
