package dev.nativeports.port;

/** The Java names of a port's bindings. They are released interface. */
public final class JavaNames {
    private JavaNames() {}

    public static String packageName(String port) {
        String name = port.replace('-', '_');
        // NativePorts keeps its loader in nativeports.runtime.
        boolean usable = javax.lang.model.SourceVersion.isName(name) && !name.equals("runtime");
        return "nativeports." + (usable ? name : "_" + name);
    }

    public static String simpleClassName(String port) {
        StringBuilder name = new StringBuilder(Character.isDigit(port.charAt(0)) ? "_" : "");
        for (String word : port.split("[-_]", -1)) {
            if (!word.isEmpty()) {
                name.append(Character.toUpperCase(word.charAt(0))).append(word, 1, word.length());
            }
        }
        return name.toString();
    }

    public static String className(String port) {
        return packageName(port) + "." + simpleClassName(port);
    }
}
