package dev.nativeports.api;

/** How one front end spells each kind of {@link Hint}. */
public interface Syntax {
    /** Words that suit any front end. They are used where none is known. */
    Syntax PLAIN = new PlainSyntax();

    /** A name that no other syntax has. Text that is kept in the cache is reused only under the same name. */
    String id();

    String option(Hint.Option option);

    String parameter(Hint.Parameter parameter);

    String goal(Hint.Goal goal);

    String run(Hint.Run run);

    String request(Hint.Request request);

    String firstRequest(Hint.FirstRequest request);

    String field(Hint.Field field);

    String term(Hint.Term term);
}
