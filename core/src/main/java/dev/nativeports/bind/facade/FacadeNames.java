package dev.nativeports.bind.facade;

import dev.nativeports.bind.api.Identifiers;
import dev.nativeports.bind.api.ShippedRuntime;
import dev.nativeports.bind.api.TypeCatalog;
import dev.nativeports.bind.union.JavaVariable;
import dev.nativeports.format.WordLists;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** The names that the classes of one port use for each other, none of which a C name hides. */
final class FacadeNames {
    /** No C name ends like this. */
    static final String CHECKS = "Checks$";

    private static final Set<String> IMPORTED = WordLists.setOf(
            "ArgumentChecks Lengths Ownership Results NativeEnum NativeException NonNull Nullable Long Math Throwable AutoCloseable Enum java");

    private static final Pattern NOT_THE_PORTS = Pattern.compile(
            "(void|boolean|byte|short|int|long|float|double|String|Object|(Bool|Byte|Short|Int|Long|CLong|SizeT|Float|Double|Pointer)?Pointer)(\\[]|\\.\\.\\.)?|.*\\..*");

    private final String packageName;
    private final String className;
    private final Set<String> fields = new HashSet<>();
    private final List<TypeCatalog> catalogs;

    FacadeNames(String packageName, String className, List<ExactClass> platforms) {
        this.packageName = packageName;
        this.className = className;
        catalogs = platforms.stream()
                .map(platform -> platform.analysis().catalog())
                .toList();
        for (ExactClass platform : platforms) {
            fields.addAll(platform.analysis().api().constants().keySet());
            fields.addAll(platform.analysis().api().values().keySet());
        }
    }

    String api() {
        return className + "Api";
    }

    String enums() {
        return className + "Enums";
    }

    /** A member of the class with the exact signatures. */
    String exact(String member) {
        return own(className) + "." + member;
    }

    /** A class that is nested in the {@code Api} class. */
    String inApi(String nested) {
        return own(api()) + "." + nested;
    }

    /** The same as other ports name it. */
    String exported(String nested) {
        return packageName + "." + api() + "." + nested;
    }

    /** A type of the exact class, as it is written outside that. */
    String type(String name) {
        return NOT_THE_PORTS.matcher(name).matches() ? name : className + "." + name;
    }

    JavaVariable variable(JavaVariable exact, String name) {
        return new JavaVariable(type(exact.type()), name, exact.unsigned());
    }

    /** One of the runtime's classes, where a field could hide it. */
    String of(Class<?> runtime) {
        return fields.contains(runtime.getSimpleName()) ? ShippedRuntime.nameOf(runtime) : runtime.getSimpleName();
    }

    String parameter(String exact) {
        return isReserved(exact) ? exact + "$" : exact;
    }

    /** Gives the names of the classes that are nested in one class. Some file systems cannot tell case. */
    UnaryOperator<String> nestedNames() {
        Set<String> taken = new HashSet<>();
        return wanted -> {
            String name = Identifiers.type(Identifiers.fitted(wanted, enums()));
            while (isReserved(name)
                    || fields.contains(name)
                    || isExactClass(name)
                    || !taken.add(name.toLowerCase(Locale.ROOT))) {
                name += "_";
            }
            return name;
        };
    }

    private boolean isExactClass(String name) {
        return catalogs.stream().anyMatch(catalog -> catalog.has(name));
    }

    private boolean isReserved(String name) {
        return IMPORTED.contains(name) || List.of(className, api(), enums()).contains(name);
    }

    private String own(String simpleName) {
        return fields.contains(simpleName) ? packageName + "." + simpleName : simpleName;
    }
}
