package driver;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The user's program: given a class, a function and its arguments, it loads the bindings and makes the call. */
public final class OneCall {
    static final String METHODS = "methods.txt";
    static final String RESULT = "result.txt";
    private static final String POINTER = "org.bytedeco.javacpp.Pointer";
    private static final String BYTES = "org.bytedeco.javacpp.BytePointer";

    private OneCall() {}

    public static void main(String[] args) throws Exception {
        List<Method> methods = Stream.of(Class.forName(args[0], false, OneCall.class.getClassLoader())
                        .getMethods())
                .filter(method -> Modifier.isStatic(method.getModifiers()))
                .toList();
        Files.write(
                Path.of("target", METHODS),
                methods.stream().map(Method::getName).distinct().sorted().toList());
        for (Method method : methods) {
            if (method.getName().equals(args[1]) && method.getParameterCount() == args.length - 2) {
                Object[] values = new Object[args.length - 2];
                try {
                    for (int i = 0; i < values.length; i++) {
                        values[i] = value(args[i + 2], method.getParameterTypes()[i]);
                    }
                } catch (NoSuchMethodException otherOverload) {
                    continue;
                }
                Object result = method.invoke(null, values);
                Files.writeString(
                        Path.of("target", RESULT), method.getReturnType() == void.class ? "void" : text(result));
                System.exit(0);
            }
        }
        throw new NoSuchMethodException(String.join(" ", args));
    }

    private static Object value(String text, Class<?> type) throws ReflectiveOperationException {
        if (type.isPrimitive()) {
            return switch (type.getName()) {
                case "byte" -> Byte.valueOf(text);
                case "short" -> Short.valueOf(text);
                case "int" -> Integer.valueOf(text);
                case "long" -> Long.valueOf(text);
                case "float" -> Float.valueOf(text);
                case "double" -> Double.valueOf(text);
                default -> Boolean.valueOf(text);
            };
        } else if (text.equals("null")) {
            return null;
        }
        Class<?> bytes = Class.forName(BYTES);
        Object memory = text.startsWith("@")
                ? bytes.getConstructor(byte[].class).newInstance(new byte[Integer.parseInt(text.substring(1))])
                : bytes.getConstructor(String.class).newInstance(text.replace("\"", ""));
        return type.isInstance(memory)
                ? memory
                : type.getConstructor(Class.forName(POINTER)).newInstance(memory);
    }

    private static String text(Object result) throws ReflectiveOperationException {
        if (Class.forName(BYTES).isInstance(result)) {
            return (String) Class.forName(BYTES).getMethod("getString").invoke(result);
        }
        return Class.forName(POINTER).isInstance(result) ? "pointer" : String.valueOf(result);
    }
}
