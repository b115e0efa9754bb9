package dev.nativeports.testing;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** A test that {@code mvn test} leaves to {@code it/run-tests}, which passes {@code -Dtests.whole}. */
@Retention(RetentionPolicy.RUNTIME)
@EnabledIfSystemProperty(
        named = "tests.whole",
        matches = "true",
        disabledReason = "this is the quick tier, and it/run-tests is the whole")
public @interface NotQuick {
    /** What it needs beyond a compiler, or that it is slow. */
    String value();
}
