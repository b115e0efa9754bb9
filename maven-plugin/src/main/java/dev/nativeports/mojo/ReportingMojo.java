package dev.nativeports.mojo;

import dev.nativeports.diagnostic.PortException;
import dev.nativeports.project.BuildFolder;
import dev.nativeports.project.BuildResult;
import dev.nativeports.report.Report;
import dev.nativeports.select.Plan;
import java.nio.file.Files;
import java.nio.file.Path;

/** A goal that writes {@code report.json}, even when its parameters cannot be read. */
public abstract class ReportingMojo extends ProjectMojo {
    @Override
    protected final void refused(BuildFolder folder, PortException failure) {
        Report.writeFailure(folder.output(), Plan.EMPTY, failure);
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
