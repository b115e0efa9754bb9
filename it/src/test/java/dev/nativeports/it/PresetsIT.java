package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One of JavaCPP's own presets works in the same program as a port, and takes the port's pointers. */
class PresetsIT {
    private static final String DEPENDENCY =
            "<dependency><groupId>org.bytedeco</groupId><artifactId>opencl</artifactId><version>3.0-1.5.13</version>%s</dependency>";

    @TempDir
    Path folder;

    @Test
    void whicheverLoadsFirst() throws Exception {
        Project project = Project.withPorts(folder, "zlib")
                .edit(
                        "pom.xml",
                        "<build>",
                        "<dependencies>" + DEPENDENCY.formatted("")
                                + DEPENDENCY.formatted("<classifier>linux-x86_64</classifier>")
                                + "</dependencies><build>")
                .write("src/main/java/app/Main.java", """
                        package app;

                        import static nativeports.zlib.Zlib.*;
                        import static org.bytedeco.opencl.global.OpenCL.*;

                        import org.bytedeco.javacpp.*;
                        import org.bytedeco.opencl._cl_platform_id;

                        public class Main {
                            public static void main(String[] args) {
                                if (args[0].equals("port")) {
                                    zlibVersion();
                                }
                                _cl_platform_id platform = new _cl_platform_id();
                                clGetPlatformIDs(1, platform, (IntPointer) null);
                                BytePointer name = new z_stream().getPointer(BytePointer.class);
                                clGetPlatformInfo(platform, CL_PLATFORM_PROFILE, name.capacity(), name, null);
                                System.out.println(name.getString() + " " + (crc32(0, name, 4) == crc32(0, "FULL", 4)));
                            }
                        }
                        """);
        project.mvn("package").succeeds();
        Path preset = Checkout.javacppJar().getParent().getParent().resolveSibling("opencl/3.0-1.5.13");
        List<Path> jars = Stream.concat(
                        Stream.of(project.jar()),
                        Stream.of("", "-linux-x86_64")
                                .map(suffix -> preset.resolve("opencl-3.0-1.5.13" + suffix + ".jar")))
                .toList();

        for (String first : List.of("port", "preset")) {
            assertThat(project.java(jars, "-Dorg.bytedeco.javacpp.cachedir=extracted", "app.Main", first)
                            .succeeds())
                    .as(first)
                    .contains("FULL_PROFILE true");
        }
    }
}
