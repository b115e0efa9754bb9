package dev.nativeports.bind.emit;

import dev.nativeports.format.template.Template;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A port's native methods, for which JavaCPP generates the JNI. There is one for each shape of call rather than for
 * each function, which is what keeps the C++ compile short: the function to call is an argument.
 */
final class Natives {
    private final Map<String, String> java = new TreeMap<>();
    private final Map<String, String> cxx = new TreeMap<>();

    /** One argument of a native method, with the Java expression that gives it. */
    record Argument(AbiValue abi, String expression) {}

    /** The Java expression that calls the library's function whose address {@code function} gives, and saves errno. */
    String call(AbiValue result, String function, List<Argument> arguments) {
        return invoke("call_", "nativeports_call call; ", result, function, arguments);
    }

    /** The same for a function of the glue's own, which is not what a program thinks of as its last call. */
    String use(AbiValue result, String function, List<Argument> arguments) {
        return invoke("use_", "", result, function, arguments);
    }

    private String invoke(String kind, String start, AbiValue result, String function, List<Argument> arguments) {
        List<AbiValue> types = arguments.stream().map(Argument::abi).toList();
        String name =
                kind + result.code + "_" + types.stream().map(type -> type.code).collect(Collectors.joining());
        if (!java.containsKey(name)) {
            StringBuilder javaList = new StringBuilder("long f");
            StringBuilder cList = new StringBuilder("jlong f");
            List<String> names = new ArrayList<>();
            for (AbiValue type : types) {
                String parameter = "a" + names.size();
                names.add(parameter);
                javaList.append(", " + type.java + " " + parameter);
                cList.append(", " + type.c + " " + parameter);
            }
            String cast =
                    result.c + " (*)" + types.stream().map(type -> type.c).collect(Collectors.joining(", ", "(", ")"));
            String body = "{ " + start + "return ((" + cast + ")(size_t)f)(" + String.join(", ", names) + "); }";
            define(name, result, javaList.toString(), cList.toString(), body);
        }
        return Stream.concat(Stream.of(function), arguments.stream().map(Argument::expression))
                .collect(Collectors.joining(", ", "Jni." + name + "(", ")"));
    }

    /** The Java expression that reads memory. {@code owner} stays alive meanwhile. */
    String read(AbiValue abi, String owner, String address) {
        String name = "get_" + abi.code;
        String body = "{ " + abi.c + " v; memcpy(&v, (void*)(size_t)at, sizeof v); return v; }";
        define(name, abi, "@Raw Object owner, long at", "jobject, jlong at", body);
        return "Jni." + name + "(" + owner + ", " + address + ")";
    }

    String write(AbiValue abi, String owner, String address, String value) {
        String name = "put_" + abi.code;
        String body = "{ memcpy((void*)(size_t)at, &v, sizeof v); }";
        define(
                name,
                AbiValue.VOID,
                "@Raw Object owner, long at, " + abi.java + " value",
                "jobject, jlong at, " + abi.c + " v",
                body);
        return "Jni." + name + "(" + owner + ", " + address + ", " + value + ")";
    }

    private void define(String name, AbiValue result, String javaList, String cList, String body) {
        String signature = result.java + " " + name + "(" + javaList + ")";
        java.putIfAbsent(name, "    @Name(\"nativeports_" + name + "\") static native " + signature + ";\n");
        cxx.putIfAbsent(
                name,
                "static NATIVEPORTS_INLINE " + result.c + " nativeports_" + name + "(" + cList + ") " + body + "\n");
    }

    String javaMethods() {
        return String.join("", java.values());
    }

    String cxxHeader() {
        return Template.resource(Natives.class, "natives.h").render(Map.of("natives", String.join("", cxx.values())));
    }
}
