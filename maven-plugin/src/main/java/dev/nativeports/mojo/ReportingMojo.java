package dev.nativeports.mojo;

import dev.nativeports.diagnostic.PortException;
import dev.nativeports.project.BuildResult;
import dev.nativeports.report.Report;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A goal that writes {@code report.json}, even when its parameters cannot be read. */
public abstract class ReportingMojo extends PortsMojo {
    @Override
    protected final void refused(Path buildDir, PortException failure) {
        Report.writeFailure(buildDir.resolve("nativeports"), List.of(), failure);
    }

    /** Gives the project the result's properties and the source folders of the ports that are there. */
    protected final void expose(BuildResult result) {
        if (!hasPom()) {
            return;
        }
        project().getProperties().putAll(result.properties());
        for (String port : result.available()) {
            Path main = path("src/main/java-" + port);
            if (Files.isDirectory(main)) {
                project().addCompileSourceRoot(main.toString());
            }
            Path test = path("src/test/java-" + port);
            if (Files.isDirectory(test)) {
                project().addTestCompileSourceRoot(test.toString());
            }
        }
    }
}
