package dev.nativeports.bind.emit;

import dev.nativeports.format.template.Template;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import nativeports.runtime.internal.calls.Upcalls;

/**
 * A port's native methods, for which JavaCPP generates the JNI. There is one for each shape of call rather than for
 * each function, which is what keeps the C++ compile short: the function to call is an argument.
 */
final class Natives {
    private final Map<String, String> java = new TreeMap<>();
    private final Map<String, String> cxx = new TreeMap<>();

    /** Whether an array may come with an argument, which C then pins, and whether the function may write to it. */
    enum Pin {
        NONE(""),
        READ("R"),
        WRITTEN("W");

        final String code;

        Pin(String code) {
            this.code = code;
        }

        static Pin of(boolean constant) {
            return constant ? READ : WRITTEN;
        }
    }

    /** One argument of a native method, with the Java expression that gives it. With a pin, that gives the array too. */
    record Argument(AbiValue abi, String expression, Pin pin) {
        Argument(AbiValue abi, String expression) {
            this(abi, expression, Pin.NONE);
        }
    }

    /** The Java expression that calls the library's function whose address {@code function} gives, and saves errno. */
    String call(AbiValue result, String function, List<Argument> arguments) {
        return invoke("call_", "nativeports_call call; ", result, function, arguments);
    }

    /** The same for a function of the glue's own, which is not what a program thinks of as its last call. */
    String use(AbiValue result, String function, List<Argument> arguments) {
        return invoke("use_", "", result, function, arguments);
    }

    private String invoke(String kind, String start, AbiValue result, String function, List<Argument> arguments) {
        String name = kind + result.code + "_"
                + arguments.stream()
                        .map(each -> each.abi().code + each.pin().code)
                        .collect(Collectors.joining());
        if (!java.containsKey(name)) {
            defineCall(name, start, result, arguments);
        }
        return Stream.concat(Stream.of(function), arguments.stream().map(Argument::expression))
                .collect(Collectors.joining(", ", "Jni." + name + "(", ")"));
    }

    private void defineCall(String name, String start, AbiValue result, List<Argument> arguments) {
        StringBuilder javaList = new StringBuilder("long f");
        StringBuilder cList = new StringBuilder("jlong f");
        StringBuilder pins = new StringBuilder();
        List<String> passed = new ArrayList<>();
        for (Argument argument : arguments) {
            String parameter = "a" + passed.size();
            javaList.append(", " + argument.abi().java + " " + parameter);
            if (argument.pin() == Pin.NONE) {
                cList.append(", " + argument.abi().c + " " + parameter);
                passed.add(parameter);
                continue;
            }
            javaList.append(", @Raw(withEnv = true) Object " + parameter + "Array");
            cList.append(", jlong " + parameter + ", jobject " + parameter + "Array");
            pins.append("nativeports_pin %1$sPin(env, %1$s, %1$sArray, %2$s); if (%1$sPin.failed()) return (%3$s)0; "
                    .formatted(parameter, argument.pin() == Pin.READ ? "JNI_ABORT" : "0", result.c));
            passed.add("(" + argument.abi().c + ")" + parameter + "Pin.address");
        }
        String cast = result.c + " (*)"
                + arguments.stream().map(each -> each.abi().c).collect(Collectors.joining(", ", "(", ")"));
        String body = "{ " + pins + start + "return ((" + cast + ")(size_t)f)(" + String.join(", ", passed) + "); }";
        define(name, result, javaList.toString(), (pins.isEmpty() ? "" : "JNIEnv* env, jclass, ") + cList, body);
    }

    /** The Java expression that reads memory. {@code owner} stays alive meanwhile. */
    String read(AbiValue abi, String owner, String address) {
        String name = "get_" + abi.code;
        if (abi == AbiValue.LONG_DOUBLE) {
            String body = "{ long double v; memcpy(&v, (void*)(size_t)at, sizeof v); return v; }";
            define(name, abi, "@Raw Object owner, long at", "jobject, jlong at", body);
        } else {
            String value = abi.fromBits("RawMemory.get(owner, at, " + abi.bytes + ")");
            java.put(
                    name,
                    "    static " + abi.java + " " + name + "(Object owner, long at) { return " + value + "; }\n");
        }
        return "Jni." + name + "(" + owner + ", " + address + ")";
    }

    String write(AbiValue abi, String owner, String address, String value) {
        String name = "put_" + abi.code;
        String parameters = "Object owner, long at, " + abi.java + " value";
        if (abi == AbiValue.LONG_DOUBLE) {
            String body = "{ memcpy((void*)(size_t)at, &v, sizeof v); }";
            define(name, AbiValue.VOID, "@Raw " + parameters, "jobject, jlong at, long double v", body);
        } else {
            String put = "RawMemory.put(owner, at, " + abi.bytes + ", " + abi.toBits("value") + ");";
            java.put(name, "    static void " + name + "(" + parameters + ") { " + put + " }\n");
        }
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
        return Template.resource(Natives.class, "natives.h")
                .render(Map.of("failed", String.valueOf(Upcalls.FAILED), "natives", String.join("", cxx.values())));
    }
}
