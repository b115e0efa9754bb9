package dev.nativeports.format.scan;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Function;

/** Follows the conditionals of a text, and says whether a compiler may reach the current line. */
final class OpenConditionals {
    private final Function<Directive, Truth> evaluator;
    private final Deque<Conditional> open = new ArrayDeque<>();

    /** How many of the open ones are in a branch that no compiler takes. */
    private int unreachable;

    OpenConditionals(Function<Directive, Truth> evaluator) {
        this.evaluator = evaluator;
    }

    /** Takes the next directive. One that continues or ends no open conditional is ignored. */
    void accept(Directive directive) {
        if (!directive.isConditional() || (open.isEmpty() && !directive.opensConditional())) {
            return;
        }
        if (directive.opensConditional()) {
            open.push(new Conditional());
        } else if (!open.element().isReachable()) {
            unreachable--;
        }
        if (directive.startsBranch()) {
            open.element().enter(evaluator.apply(directive));
            unreachable += open.element().isReachable() ? 0 : 1;
        } else {
            open.pop();
        }
    }

    boolean isReachable() {
        return unreachable == 0;
    }

    int depth() {
        return open.size();
    }
}
