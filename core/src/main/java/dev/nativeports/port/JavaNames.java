package dev.nativeports.port;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.port.portfile.BindingsSpec;
import java.util.Map;
import javax.lang.model.SourceVersion;

/**
 * The Java names of ports' bindings. They are released interface.
 *
 * @param prefix the package that has one below it for each port
 */
public record JavaNames(String prefix) {
    public static final JavaNames DEFAULT = new JavaNames("nativeports");

    /** Reads the parameter {@code packagePrefix}. */
    public static JavaNames parse(String prefix) {
        if (!SourceVersion.isName(prefix) || !prefix.matches("(?!(java|nativeports[.]runtime)([.]|$))[\\w.]+")) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "'" + prefix + "' cannot be a packagePrefix")
                    .hint("name a Java package of your own in ASCII, such as com.example.natives");
        }
        return new JavaNames(prefix);
    }

    public boolean isDefault() {
        return prefix.equals(DEFAULT.prefix);
    }

    /** What the port goes by in a jar and at run time. */
    public String key(String port) {
        return isDefault() ? port : prefix + "." + port;
    }

    /** The port that a key stands for, whatever its prefix. A port's name has no dot. */
    public static String portOf(String key) {
        return key.substring(key.lastIndexOf('.') + 1);
    }

    public String packageName(String port) {
        String name = port.replace('-', '_');
        // NativePorts keeps its loader in nativeports.runtime.
        boolean usable = SourceVersion.isName(name) && !name.equals("runtime");
        return prefix + "." + (usable ? name : "_" + name);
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

    /** The placeholders by which a port's usage template names its bindings. */
    public Map<String, String> variables(String port) {
        return Map.of(
                "packageName",
                packageName(port),
                "className",
                className(port),
                "simpleClassName",
                simpleClassName(port));
    }

    /** The class whose first use loads a port. */
    public String mainClass(String port, BindingsSpec bindings) {
        return bindings.bindsC() || bindings.preset() != null ? className(port) : packageName(port) + ".cpp.Functions";
    }

    public String className(String port) {
        return packageName(port) + "." + simpleClassName(port);
    }
}
