package dev.nativeports.probe;

import dev.nativeports.platform.Linkage;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The installs of one port's library that the probe found on the machine, and where it looked.
 *
 * @param candidates in order of preference
 * @param explicit the root or variable that fixed the location, such as {@code NCCL_ROOT=/opt/nccl}; no other place or
 *     source may then be used
 * @param pin the version that a variable demands, of fallbacks too
 * @param linkage the linkage that applies, to fallbacks too
 * @param variables the variables read
 * @param places the folders tried
 * @param hints fixes that what was seen suggests
 */
public record ProbeResult(
        List<Candidate> candidates,
        @Nullable String explicit,
        @Nullable String pin,
        Linkage linkage,
        List<Variable> variables,
        List<Path> places,
        List<String> hints) {

    /** A variable, with no value when it is not set. */
    public record Variable(String name, @Nullable String value) {
        @Override
        public String toString() {
            return value == null ? name : name + "=" + value;
        }
    }
}
