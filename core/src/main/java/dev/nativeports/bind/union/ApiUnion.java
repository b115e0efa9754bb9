package dev.nativeports.bind.union;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Writes one class that has the members of every platform. Where platforms differ, a member chooses at run time. Where one
 * lacks a member, nothing need be written, since the member then asks for a number that the platform's layout lacks.
 */
public final class ApiUnion {
    private static final String INDENT = "    ";

    private final List<PlatformApi> platforms;

    public ApiUnion(List<PlatformApi> platforms) {
        this.platforms = platforms;
    }

    /** The text of every member. */
    public Members members() {
        List<PlatformApi> apis = withoutMisfits();
        List<List<JavaClass>> classes = each(apis, PlatformApi::classes);
        FieldUnion fields = new FieldUnion(this, each(apis, PlatformApi::fields));
        return new Members(
                fields.fields(),
                fields.declared(),
                statics(each(apis, PlatformApi::methods)),
                statics(each(apis, PlatformApi::superseded)),
                Variants.group(classes, JavaClass::name).stream()
                        .map(variants -> nested(variants, classes))
                        .toList());
    }

    /** The text of methods for a nested class, which are given for each platform. */
    public String nestedMethods(List<List<JavaMethod>> methods) {
        StringBuilder members = new StringBuilder();
        Variants.group(methods, JavaMethod::family).forEach(method -> members.append(methods(method, INDENT + INDENT)));
        return members.toString();
    }

    List<Members.Piece> statics(List<List<JavaMethod>> methods) {
        return Variants.group(methods, JavaMethod::family).stream()
                .map(variants -> new Members.Piece("\n" + methods(variants, INDENT), 0))
                .toList();
    }

    /** A name that is a struct on one platform and a callback on another is the first's, and the other goes without. */
    public List<PlatformApi> withoutMisfits() {
        Map<String, JavaClass.Kind> kinds = new HashMap<>();
        List<PlatformApi> fitting = new ArrayList<>();
        for (PlatformApi api : platforms) {
            Set<String> lost = new HashSet<>();
            for (JavaClass type : api.classes()) {
                if (lost.contains(type.base())
                        || kinds.computeIfAbsent(type.name(), name -> type.kind()) != type.kind()) {
                    lost.add(type.name());
                }
            }
            Predicate<JavaMethod> fits = method -> Collections.disjoint(lost, method.types());
            fitting.add(
                    lost.isEmpty()
                            ? api
                            : new PlatformApi(
                                    api.platform(),
                                    api.fields().stream()
                                            .filter(field -> !lost.contains(
                                                    field.variable().type()))
                                            .toList(),
                                    api.methods().stream().filter(fits).toList(),
                                    api.superseded().stream().filter(fits).toList(),
                                    api.classes().stream()
                                            .filter(type -> !lost.contains(type.name()))
                                            .map(type -> restricted(type, fits))
                                            .toList()));
        }
        return fitting;
    }

    /** A callback's methods work only together. */
    private static JavaClass restricted(JavaClass type, Predicate<JavaMethod> fits) {
        List<JavaMethod> kept = type.methods().stream().filter(fits).toList();
        boolean broken = type.kind() == JavaClass.Kind.CALLBACK
                && kept.size() < type.methods().size();
        return new JavaClass(
                type.javadoc(),
                type.kind(),
                type.name(),
                type.base(),
                broken ? "" : type.constructors(),
                broken ? "" : type.types(),
                broken ? List.of() : kept);
    }

    private String methods(Variants<JavaMethod> all, String indent) {
        StringBuilder out = new StringBuilder();
        for (Variants<JavaMethod> methods : all.split(method -> method.result().family())) {
            JavaMethod first = methods.first().named(name(methods.first().name(), methods, all));
            List<Variants<JavaMethod>> bodies =
                    methods.split(method -> List.of(method.result(), method.parameters(), method.body()));
            if (bodies.size() == 1) {
                UnsignedOverloads.of(first).forEach(method -> out.append(method.text(indent)));
                continue;
            }
            UnsignedOverloads.of(chooser(first, bodies)).forEach(method -> out.append(method.text(indent)));
            for (Variants<JavaMethod> body : bodies) {
                JavaMethod method = body.first();
                String modifiers = method.modifiers().contains("static") ? "private static" : "private";
                out.append(new JavaMethod(
                                "", modifiers, method.result(), privateName(body), method.parameters(), method.body())
                        .text(indent));
            }
        }
        return out.toString();
    }

    /** The public method, with the widest integers, which passes the call on to the running platform's. */
    private static JavaMethod chooser(JavaMethod first, List<Variants<JavaMethod>> bodies) {
        JavaVariable result = first.result();
        List<JavaVariable> parameters = new ArrayList<>(first.parameters());
        for (Variants<JavaMethod> body : bodies) {
            result = result.widest(body.first().result());
            for (int i = 0; i < parameters.size(); i++) {
                parameters.set(
                        i, parameters.get(i).widest(body.first().parameters().get(i)));
            }
        }
        List<String> lines = new ArrayList<>();
        for (Variants<JavaMethod> body : bodies.subList(1, bodies.size())) {
            lines.add("if (" + body.condition() + ") { " + forward(body, result, parameters) + " }");
        }
        lines.add(forward(bodies.get(0), result, parameters));
        return new JavaMethod(first.preamble(), first.modifiers(), result, first.name(), parameters, lines);
    }

    private static String forward(Variants<JavaMethod> body, JavaVariable result, List<JavaVariable> parameters) {
        JavaMethod callee = body.first();
        StringJoiner call = new StringJoiner(", ", privateName(body) + "(", ")");
        for (int i = 0; i < parameters.size(); i++) {
            String type = callee.parameters().get(i).type();
            call.add((type.equals(parameters.get(i).type()) ? "" : "(" + type + ") ")
                    + parameters.get(i).name());
        }
        return result.type().equals("void")
                ? call + "; return;"
                : "return " + callee.result().widen(call.toString(), result) + ";";
    }

    private Members.Nested nested(Variants<JavaClass> variants, List<List<JavaClass>> all) {
        JavaClass first = variants.first();
        boolean alike = variants.split(type -> String.valueOf(type.base())).size() == 1;
        List<List<JavaMethod>> methods = new ArrayList<>(Collections.nCopies(platforms.size(), List.of()));
        JavaClass shape = null;
        for (Map.Entry<Integer, JavaClass> variant : variants.byPlatform().entrySet()) {
            JavaClass type = variant.getValue();
            if (type.kind() == JavaClass.Kind.STRUCT && !alike) {
                type = flattened(type, all.get(variant.getKey()));
            } else if (type.kind() == JavaClass.Kind.CALLBACK && !callsAlike(first, type)) {
                // A program overrides one method, so there can be only one signature.
                continue;
            }
            methods.set(variant.getKey(), type.methods());
            shape = shape == null
                            || type.constructors().length()
                                    > shape.constructors().length()
                    ? type
                    : shape;
        }
        return new Members.Nested(Objects.requireNonNull(shape), nestedMethods(methods));
    }

    /** A typedef that names another struct on each platform can be a subclass of none. */
    private static JavaClass flattened(JavaClass type, List<JavaClass> siblings) {
        JavaClass memberless = new JavaClass("", type.kind(), type.name(), null, "", "", List.of());
        return type.base() == null
                ? type
                : type.flattened(siblings.stream()
                        .filter(other -> other.name().equals(type.base()))
                        .findFirst()
                        .orElse(memberless));
    }

    private static boolean callsAlike(JavaClass first, JavaClass other) {
        return Objects.equals(first.base(), other.base())
                && first.methods().stream()
                        .map(JavaMethod::types)
                        .toList()
                        .equals(other.methods().stream().map(JavaMethod::types).toList());
    }

    /** Java has one type for a name, so a platform with another type gets a name of its own. */
    String name(String name, Variants<?> part, Variants<?> all) {
        return part.firstPlatform() == all.firstPlatform()
                ? name
                : name + "_" + platforms.get(part.firstPlatform()).platform().replace('-', '_');
    }

    private static String privateName(Variants<JavaMethod> body) {
        return body.first().name() + "$" + body.firstPlatform();
    }

    private static <T> List<List<T>> each(List<PlatformApi> apis, Function<PlatformApi, List<T>> members) {
        return apis.stream().map(members).toList();
    }
}
