package dev.nativeports.it.harness;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.condition.EnabledIf;

/** A test that downloads from conda-forge. Where it is left out, {@code it/run-tests} says so. */
@Retention(RetentionPolicy.RUNTIME)
@EnabledIf(value = "dev.nativeports.it.harness.Checkout#hasMicromamba", disabledReason = Checkout.NO_MICROMAMBA)
public @interface NeedsConda {}
