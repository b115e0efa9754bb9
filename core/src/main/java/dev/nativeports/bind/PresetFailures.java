package dev.nativeports.bind;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.bind.compile.KeptFiles;
import java.nio.file.Path;

/**
 * Words the failures of a preset for its author, with files that are still there after the build.
 *
 * @param preset the file in the port's folder
 */
record PresetFailures(String port, Path preset, KeptFiles kept) {
    static final String EXAMPLE = "docs/reference/portfile/bindings.md has an example";

    private static final String SKIP = "infoMap.put(new Info(\"NAME\").skip())";

    PortException unusable(String reason) {
        return unusable(port, reason).hint("correct ", preset, "; ", EXAMPLE);
    }

    static PortException unusable(String port, String reason) {
        return new PortException(ErrorKind.BINDINGS_FAILED, "the preset of " + port + " cannot be used")
                .evidence(reason);
    }

    /** The parser's own messages do not always say which header it was reading. */
    PortException ofParser(Throwable cause, String header) {
        return new PortException(ErrorKind.BINDINGS_FAILED, "JavaCPP could not parse " + header, cause)
                .evidence(cause)
                .hint(
                        "in ",
                        preset,
                        ", define the macro that it stumbles over, as in infoMap.put(new Info(\"API\").cppTypes().annotations()),"
                                + " or leave lines out with linePatterns");
    }

    /** {@code copy} is what was compiled. */
    PortException ofPreset(PortException failure, Path copy) {
        return reword(
                KeptFiles.naming(preset, copy, failure),
                "could not compile the preset of " + port,
                "correct " + preset + "; " + EXAMPLE);
    }

    PortException ofJava(PortException failure, Path copy, Path sources) {
        return reword(
                kept.keep(KeptFiles.naming(preset, copy, failure), sources, "java"),
                "could not compile the Java that JavaCPP generated for " + port,
                "in " + preset + ", give the C++ type a Java one with pointerTypes, or leave the declaration out: "
                        + SKIP);
    }

    PortException ofJni(PortException failure, BindingsDraft.Part part) {
        return reword(
                keep(failure, part),
                failure.what(),
                "in " + preset + ", check include and compiler, or leave the declaration out: " + SKIP);
    }

    PortException ofLink(PortException failure, BindingsDraft.Part part) {
        return reword(
                keep(failure, part),
                failure.what(),
                "if a symbol is missing, check that the headers and the library are of one version, or leave out what needs it in "
                        + preset + ": " + SKIP);
    }

    private PortException keep(PortException failure, BindingsDraft.Part part) {
        return kept.keep(
                failure, part.workspace().folder(), part.job().triplet().jarPlatform());
    }

    /** The steps also serve bindings that come from C headers, and may advise a field that a preset does not heed. */
    private static PortException reword(PortException failure, String what, String hint) {
        if (failure.kind() != ErrorKind.BINDINGS_FAILED) {
            return failure;
        }
        PortException reworded =
                new PortException(failure.kind(), what, failure.getCause()).evidence(failure.details());
        failure.hints().stream()
                .filter(other -> !other.toString().contains("bindings.skip"))
                .forEach(reworded::hint);
        return reworded.hint(hint);
    }
}
