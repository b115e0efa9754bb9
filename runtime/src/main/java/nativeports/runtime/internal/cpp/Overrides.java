package nativeports.runtime.internal.cpp;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the virtual functions of a bound class that a Java subclass overrides. C++ calls Java for those alone. */
public final class Overrides extends ClassValue<int[]> {
    /** In front of the signature of a pure virtual function. */
    public static final String PURE = "=";

    /** In front of that of a virtual function for which no override could be generated. */
    public static final String FIXED = "!";

    private final Class<?> bound;
    private final String[] signatures;

    /** Each signature is a method's name and its parameters' simple names, such as {@code put(String,int[])}. */
    public Overrides(Class<?> bound, String... signatures) {
        this.bound = bound;
        this.signatures = signatures;
    }

    /** The number by which Java and C++ both know a virtual function. */
    public static int slot(String signature) {
        return signature.hashCode();
    }

    @Override
    protected int[] computeValue(Class<?> subclass) {
        Set<String> declared = new HashSet<>();
        for (Class<?> each = subclass; each != bound; each = each.getSuperclass()) {
            addMethods(each.getDeclaredMethods(), declared);
        }
        List<String> overridden = new ArrayList<>();
        List<String> missing = new ArrayList<>();
        for (String entry : signatures) {
            String signature = entry.replace(PURE, "");
            if (entry.startsWith(FIXED) && declared.contains(entry.substring(1))) {
                throw new UnsupportedOperationException(subclass.getName() + " overrides " + entry.substring(1)
                        + ", which C++ cannot call in Java. The build's report says why.");
            } else if (declared.remove(signature)) {
                overridden.add(signature);
            } else if (entry.startsWith(PURE)) {
                missing.add(signature);
            }
        }
        requireNoOtherOverload(subclass, declared, overridden);
        if (!missing.isEmpty()) {
            throw new IllegalStateException(subclass.getName() + " must override " + String.join(", ", missing)
                    + ", which " + bound.getSimpleName() + " has as pure virtual");
        }
        return overridden.stream().mapToInt(Overrides::slot).sorted().toArray();
    }

    /** One virtual function may have several Java methods, and C++ would pass the others over in silence. */
    private void requireNoOtherOverload(Class<?> subclass, Set<String> declared, List<String> overridden) {
        Set<String> offered = new HashSet<>();
        addMethods(bound.getMethods(), offered);
        declared.retainAll(offered);
        for (String other : declared) {
            String start = other.substring(0, other.indexOf('(') + 1);
            List<String> right = Arrays.stream(signatures)
                    .map(entry -> entry.replace(PURE, ""))
                    .filter(signature -> signature.startsWith(start))
                    .collect(Collectors.toList());
            if (!right.isEmpty() && right.stream().noneMatch(overridden::contains)) {
                throw new IllegalStateException(subclass.getName() + " overrides " + other
                        + ", which C++ never calls. Override " + String.join(" or ", right) + ".");
            }
        }
    }

    private static void addMethods(Method[] methods, Set<String> signatures) {
        for (Method method : methods) {
            if (!Modifier.isStatic(method.getModifiers()) && !Modifier.isPrivate(method.getModifiers())) {
                signatures.add(Arrays.stream(method.getParameterTypes())
                        .map(Class::getSimpleName)
                        .collect(Collectors.joining(",", method.getName() + "(", ")")));
            }
        }
    }
}
