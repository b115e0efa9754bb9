package dev.nativeports.bind.emit;

import dev.nativeports.bind.api.ShippedRuntime;
import dev.nativeports.format.template.Template;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import nativeports.runtime.internal.calls.Callbacks;
import nativeports.runtime.internal.calls.LongJump;
import nativeports.runtime.internal.calls.Upcalls;

/**
 * A port's native methods, for which JavaCPP generates the JNI. There is one for each shape of call rather than for
 * each function, which is what keeps the C++ compile short: the function to call is an argument.
 */
final class Natives {
    private static final String PLAIN_UPCALL =
            "extern \"C\" long long nativeports_upcall(int slot, long long* words) { return nativeports_call_back(slot, words); }\n";

    private final Map<String, String> java = new TreeMap<>();
    private final Map<String, String> cxx = new TreeMap<>();

    /** What stands in for those of {@link #cxx} if a {@code longjmp} may end a call. jumps.h says how. */
    private final Map<String, String> guarded = new TreeMap<>();

    private boolean jumps;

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

    /** Says that the library calls {@code longjmp}, and may do so below a callback. */
    void expectJumps() {
        jumps = true;
    }

    /**
     * The Java expression that calls the library's function whose address {@code function} gives, and saves errno. With
     * {@code unwinds}, a callback that throws ends the call at once.
     */
    String call(AbiValue result, String function, List<Argument> arguments, boolean unwinds) {
        jumps |= unwinds;
        return invoke(unwinds ? Kind.UNWINDING : Kind.CALL, result, function, arguments);
    }

    /** The same for a function that gives or takes ownership, whose result must outlast a callback's exception. */
    String watchedCall(AbiValue result, String function, List<Argument> arguments, boolean unwinds) {
        String call = call(result, function, arguments, unwinds);
        if (arguments.stream().anyMatch(argument -> argument.pin() != Pin.NONE)) {
            return call;
        }
        String inner = name(unwinds ? Kind.UNWINDING : Kind.CALL, result, arguments);
        StringBuilder javaList = new StringBuilder("long f");
        StringBuilder cList = new StringBuilder("jlong f");
        StringBuilder passed = new StringBuilder("f");
        for (int i = 0; i < arguments.size(); i++) {
            javaList.append(", " + arguments.get(i).abi().java + " a" + i);
            cList.append(", " + arguments.get(i).abi().c + " a" + i);
            passed.append(", a" + i);
        }
        boolean gives = result != AbiValue.VOID;
        // Its name sorts behind that of the function which it calls.
        define(
                "watched_" + inner,
                result,
                javaList.toString(),
                cList.toString(),
                "{ " + (gives ? result.c + " v = " : "") + "nativeports_" + inner + "(" + passed
                        + "); if (nativeports_errors->thrown) nativeports_keep_result("
                        + (gives && !result.isReal() ? "(size_t)v" : "0") + ");" + (gives ? " return v; }" : " }"));
        return call.replaceFirst("^Jni[.]", "Jni.watched_");
    }

    /** The same for a call that a rule adds to the program's, which leaves the saved errno alone. */
    String furtherCall(AbiValue result, String function, List<Argument> arguments) {
        return invoke(Kind.FURTHER, result, function, arguments);
    }

    /** The same for a function of the glue's own, which is not what a program thinks of as its last call. */
    String use(AbiValue result, String function, List<Argument> arguments) {
        return invoke(Kind.USE, result, function, arguments);
    }

    private enum Kind {
        CALL,
        UNWINDING,
        FURTHER,
        USE
    }

    private String invoke(Kind kind, AbiValue result, String function, List<Argument> arguments) {
        String name = name(kind, result, arguments);
        if (!java.containsKey(name)) {
            defineCall(name, kind, result, arguments);
        }
        return Stream.concat(Stream.of(function), arguments.stream().map(Argument::expression))
                .collect(Collectors.joining(", ", "Jni." + name + "(", ")"));
    }

    private static String name(Kind kind, AbiValue result, List<Argument> arguments) {
        return kind.name().toLowerCase(Locale.ROOT) + "_" + result.code + "_"
                + arguments.stream()
                        .map(each -> each.abi().code + each.pin().code)
                        .collect(Collectors.joining());
    }

    private void defineCall(String name, Kind kind, AbiValue result, List<Argument> arguments) {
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
        String start = "{ " + pins + (kind == Kind.USE || kind == Kind.FURTHER ? "" : "nativeports_call call; ");
        String direct = "return ((" + cast + ")(size_t)f)(" + String.join(", ", passed) + "); }";
        String parameters = (pins.isEmpty() ? "" : "JNIEnv* env, jclass, ") + cList;
        define(name, result, javaList.toString(), parameters, start + direct);
        if (kind != Kind.USE) {
            String through = "return nativeports_guarded_" + name
                    + Stream.concat(Stream.of("f"), passed.stream()).collect(Collectors.joining(", ", "(", "); "));
            String body = kind == Kind.UNWINDING ? through + "}" : "if (nativeports_in_callback()) " + through + direct;
            guarded.put(
                    name,
                    guard(name, kind, result, cast, arguments) + function(name, result, parameters, start + body));
        }
    }

    /** A function that calls {@code setjmp} cannot be inlined, and would slow the calls that need none. */
    private static String guard(String name, Kind kind, AbiValue result, String cast, List<Argument> arguments) {
        StringBuilder parameters = new StringBuilder("jlong f");
        List<String> passed = new ArrayList<>();
        for (Argument argument : arguments) {
            parameters.append(", " + argument.abi().c + " a" + passed.size());
            passed.add("a" + passed.size());
        }
        return "static NATIVEPORTS_APART %1$s nativeports_guarded_%2$s(%3$s) { nativeports_guard guard(nativeports_frame::%4$s); if (NATIVEPORTS_SETJMP(guard.place)) return (%1$s)0; return ((%5$s)(size_t)f)(%6$s); }\n"
                .formatted(
                        result.c,
                        name,
                        parameters,
                        kind == Kind.UNWINDING ? "UNWINDING_GUARD" : "GUARD",
                        cast,
                        String.join(", ", passed));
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

    /** As {@link #read}, by a function of the glue that takes the address as a {@code pointer}. */
    String readThrough(AbiValue abi, AbiValue pointer, String owner, String function, String address) {
        String name = "getThrough_" + abi.code + pointer.code;
        String use = use(abi, "f", List.of(new Argument(pointer, "at")));
        java.put(
                name,
                "    static %1$s %2$s(Object owner, long f, long at) { %1$s value = %3$s; Marshal.keep(owner); return value; }\n"
                        .formatted(abi.java, name, use));
        return "Jni." + name + "(" + owner + ", " + function + ", " + address + ")";
    }

    String writeThrough(AbiValue abi, AbiValue pointer, String owner, String function, String address, String value) {
        String name = "putThrough_" + abi.code + pointer.code;
        String use = use(AbiValue.VOID, "f", List.of(new Argument(pointer, "at"), new Argument(abi, "value")));
        java.put(
                name,
                "    static void %s(Object owner, long f, long at, %s value) { %s; Marshal.keep(owner); }\n"
                        .formatted(name, abi.java, use));
        return "Jni." + name + "(" + owner + ", " + function + ", " + address + ", " + value + ")";
    }

    private void define(String name, AbiValue result, String javaList, String cList, String body) {
        String signature = result.java + " " + name + "(" + javaList + ")";
        java.putIfAbsent(name, "    @Name(\"nativeports_" + name + "\") static native " + signature + ";\n");
        cxx.putIfAbsent(name, function(name, result, cList, body));
    }

    private static String function(String name, AbiValue result, String parameters, String body) {
        return "static NATIVEPORTS_INLINE " + result.c + " nativeports_" + name + "(" + parameters + ") " + body + "\n";
    }

    String javaMethods() {
        return String.join("", java.values())
                + (jumps ? "    @Name(\"nativeports_start_jumps\") private static native long startJumps();\n" : "");
    }

    /** The statement, if any, that the class runs before the first call. */
    String javaStart() {
        return jumps ? "        " + ShippedRuntime.nameOf(LongJump.class) + ".start(startJumps());\n" : "";
    }

    String cxxHeader(String port) {
        Map<String, String> functions = new TreeMap<>(cxx);
        functions.putAll(jumps ? guarded : Map.of());
        Map<String, String> values = Map.of(
                "port",
                port,
                "failed",
                String.valueOf(Upcalls.FAILED),
                "rethrow",
                String.valueOf(Upcalls.RETHROW),
                "longJump",
                String.valueOf(Upcalls.LONG_JUMP),
                "interrupted",
                String.valueOf(Upcalls.INTERRUPTED),
                "unwinding",
                String.valueOf(Callbacks.UNWINDING),
                "exit",
                Template.resource(Natives.class, "exit.h").text());
        String upcalls = Template.resource(Natives.class, "upcalls.h").render(values)
                + (jumps ? Template.resource(Natives.class, "jumps.h").render(values) : PLAIN_UPCALL);
        return Template.resource(Natives.class, "natives.h")
                .render(Map.of("upcalls", upcalls, "natives", String.join("", functions.values())));
    }
}
