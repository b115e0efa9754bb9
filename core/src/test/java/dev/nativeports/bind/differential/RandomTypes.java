package dev.nativeports.bind.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Declares enums, structs and unions, and chooses among those declared so far. */
final class RandomTypes {
    private static final int MOST_LEAVES = 24;

    private final Random random;
    private final StringBuilder header;
    private final List<Scalar> scalars;
    private final List<Scalar> enums = new ArrayList<>();
    private final List<RandomType> composites = new ArrayList<>();

    RandomTypes(Random random, StringBuilder header, Dialect dialect) {
        this.scalars = Scalar.of(dialect);
        this.random = random;
        this.header = header;
    }

    <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    Scalar scalar() {
        return oneOf(enums.isEmpty() || random.nextInt(6) > 0 ? scalars : enums);
    }

    List<Scalar> scalars() {
        return scalars;
    }

    RandomType any() {
        if (random.nextInt(10) == 0) {
            return oneOf(Lanes.ALL);
        }
        return composites.isEmpty() || random.nextInt(3) > 0 ? scalar() : oneOf(composites);
    }

    /** Its constants {@code name_LEAST} and {@code name_MOST} decide its size and sign. */
    Scalar enumeration(String name) {
        Scalar like = oneOf(List.of(
                new Scalar("__attribute__((packed))", "int", 8, false),
                new Scalar("__attribute__((packed))", "byte", 8, true),
                new Scalar("__attribute__((packed))", "int", 16, false),
                new Scalar("__attribute__((packed))", "short", 16, true),
                new Scalar("", "int", 32, false),
                new Scalar("", "int", 32, true),
                new Scalar("", "long", 40, false),
                new Scalar("", "long", 40, true)));
        long least = like.signed() ? -(1L << (like.bits() - 1)) : 0;
        header.append("typedef enum %s { %s_LEAST = %dLL, %s_MOST = %dLL } %s;\n"
                .formatted(like.c(), name, least, name, least + (1L << like.bits()) - 1, name));
        Scalar type = new Scalar(name, like.java(), like.bits(), like.signed());
        enums.add(type);
        return type;
    }

    RandomType composite(String name) {
        String keyword = random.nextInt(5) == 0 ? "union" : "struct";
        String aligned = "__attribute__((aligned(" + (2 << random.nextInt(6)) + ")))";
        String attribute = oneOf(List.of("", "", "", "__attribute__((packed))", aligned));
        boolean pragma = random.nextInt(10) == 0;
        StringBuilder body = new StringBuilder();
        List<RandomType.Leaf> leaves = members(keyword, "m", "", body, true);
        header.append(pragma ? "#pragma pack(push, 2)\n" : "")
                .append("typedef " + keyword + " " + attribute + " {" + body + " } " + name + ";\n")
                .append(pragma ? "#pragma pack(pop)\n" : "");
        RandomType type = new RandomType.Composite(name, name, leaves);
        if (leaves.size() <= MOST_LEAVES) {
            composites.add(type);
        }
        return type;
    }

    /** {@code holder} is the name of the member with no type name that they lie in, if any. */
    private List<RandomType.Leaf> members(
            String keyword, String prefix, String holder, StringBuilder body, boolean nests) {
        List<List<RandomType.Leaf>> members = new ArrayList<>();
        for (int count = 1 + random.nextInt(random.nextBoolean() ? 3 : 7); members.size() < count; ) {
            String name = prefix + members.size();
            if (nests && random.nextInt(10) == 0) {
                String inner = oneOf(List.of("struct", "union"));
                String label = random.nextBoolean() ? name : "";
                body.append(" " + inner + " {");
                members.add(members(inner, name + "i", label, body, false));
                body.append(" } " + label + ";");
            } else {
                members.add(member(name, holder, body));
            }
        }
        return keyword.equals("union")
                ? oneOf(members)
                : members.stream().flatMap(List::stream).toList();
    }

    private List<RandomType.Leaf> member(String name, String holder, StringBuilder body) {
        String path = (holder.isEmpty() ? "." : "." + holder + ".") + name;
        String accessor = "." + path.substring(1).replace('.', '_');
        RandomType type = any();
        int shape = random.nextInt(5);
        if (shape == 0 && type instanceof Scalar scalar && scalar.bits() > 0 && scalars.contains(scalar)) {
            int width = 1 + random.nextInt(scalar.bits());
            // Only an enum's or a plain char's sign is the compiler's to choose.
            Scalar field =
                    scalar.c().equals("char") ? new Scalar("signed char", "byte", width, true) : scalar.narrowed(width);
            body.append(
                    " " + field.c() + " " + name + " : " + width + ";" + (random.nextInt(6) == 0 ? " int : 0;" : ""));
            return List.of(new RandomType.Leaf(field, path, accessor + "()", accessor + "(%s)"));
        }
        int length = shape == 1 && !(type instanceof Lanes) ? 1 + random.nextInt(3) : 0;
        String aligned = random.nextInt(15) == 0 ? " __attribute__((aligned(16)))" : "";
        body.append(" " + type.c() + " " + name + (length > 0 ? "[" + length + "]" : "") + aligned + ";");
        List<RandomType.Leaf> leaves = new ArrayList<>();
        for (int i = 0; i < Math.max(1, length); i++) {
            String place = path + (length > 0 ? "[" + i + "]" : "");
            String getter = accessor + "(" + (length > 0 ? i : "") + ")";
            for (RandomType.Leaf leaf : type.leaves()) {
                String setter = type instanceof Scalar
                        ? accessor + "(" + (length > 0 ? i + ", " : "") + "%s)"
                        : getter + leaf.setter();
                leaves.add(new RandomType.Leaf(
                        leaf.type(), place + leaf.path(), getter + leaf.getter(), setter, leaf.lane()));
            }
        }
        return leaves;
    }
}
