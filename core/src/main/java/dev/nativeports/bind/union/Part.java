package dev.nativeports.bind.union;

/** The members of one top-level class, with what they take of its limits. */
final class Part {
    /** IntelliJ indexes no file of more than 2.5 MB. The rest is room for the imports. */
    static final int MOST_TEXT = 2_400_000;

    /** So much text of static members, with the least that each counts for, stays within a class's 65,535 constants. */
    private static final int MOST_STATICS = 1_200_000;

    private static final int LEAST_COUNTED = 100;

    /** A method has 65,535 bytes, and code is shorter than its text. */
    private static final int MOST_CODE = 65_000;

    final String name;
    final StringBuilder text = new StringBuilder();
    private int statics;
    private int code;

    Part(String name) {
        this.name = name;
    }

    boolean fits(Members.Piece member) {
        return text.isEmpty() || (statics + weight(member) <= MOST_STATICS && code + member.code() <= MOST_CODE);
    }

    void add(Members.Piece member) {
        text.append(member.text());
        statics += weight(member);
        code += member.code();
    }

    boolean isWithinLimits() {
        return statics <= MOST_STATICS && code <= MOST_CODE;
    }

    private static int weight(Members.Piece member) {
        return Math.max(LEAST_COUNTED, member.text().length());
    }
}
