package driver;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** A Maven project for each package, whose only setting is its one line. */
record Reactor(Path work, List<String> mavenArguments) {
    private static final String POM = """
            <project xmlns="http://maven.apache.org/POM/4.0.0">
              <modelVersion>4.0.0</modelVersion>
              <groupId>sweep</groupId>
              <artifactId>%s</artifactId>
              <version>1</version>
              %s
            </project>
            """;
    private static final String BUILD = """
            <properties><maven.compiler.release>17</maven.compiler.release></properties>
              <build>
                <finalName>app</finalName>
                <plugins>
                  <plugin>
                    <groupId>dev.nativeports</groupId>
                    <artifactId>nativeports-maven-plugin</artifactId>
                    <version>0.1.0-SNAPSHOT</version>
                    <extensions>true</extensions>
                    <configuration><ports><port>apt:%s</port></ports></configuration>
                  </plugin>
                  <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.13.0</version></plugin>
                </plugins>
              </build>""";

    Path folder(Subject subject) {
        return work.resolve(subject.name());
    }

    void build(List<Subject> batch) throws IOException, InterruptedException {
        for (Subject subject : batch) {
            Files.createDirectories(folder(subject));
            Execution.of(List.of("rm", "-rf", "target"), folder(subject).resolve("build.log"), 5);
            Files.writeString(
                    folder(subject).resolve("pom.xml"),
                    POM.formatted(artifact(subject), BUILD.formatted(subject.name())));
        }
        String modules = batch.stream()
                .map(subject -> "<module>" + subject.name() + "</module>")
                .collect(Collectors.joining("", "<packaging>pom</packaging><modules>", "</modules>"));
        Files.writeString(work.resolve("pom.xml"), POM.formatted("all", modules));
        List<String> command =
                new ArrayList<>(List.of("mvn", "-B", "--fail-at-end", "-Dmdep.outputFile=target/classpath"));
        command.addAll(mavenArguments);
        command.addAll(List.of("package", "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath"));
        Execution.of(command, work.resolve("build.log"), 60);
        String log = Files.readString(work.resolve("build.log"));
        for (Subject subject : batch) {
            StringBuilder own = new StringBuilder();
            for (String part :
                    log.split("(?m)^(?=\\[INFO] -+< |\\[INFO] Reactor Summary|\\[ERROR] Failed to execute)", -1)) {
                String first = part.lines().findFirst().orElse("");
                if (first.contains("sweep:" + artifact(subject) + " ")
                        || first.contains("project " + artifact(subject) + ":")) {
                    own.append(part);
                }
            }
            Files.writeString(folder(subject).resolve("build.log"), own.isEmpty() ? log : own);
        }
    }

    /** Makes the call in a JVM of its own, and compares the class's methods with what the package offers. */
    Outcome examine(Subject subject) throws IOException, InterruptedException {
        Path folder = folder(subject);
        Path target = folder.resolve("target");
        if (!Files.exists(target.resolve("classpath"))) {
            return Outcome.failed("build: "
                    + Files.readAllLines(folder.resolve("build.log")).stream()
                            .filter(line -> line.startsWith("[ERROR]"))
                            .map(line -> line.replaceFirst("^.*? on project \\S+ ", ""))
                            .findFirst()
                            .orElse("see build.log"));
        }
        BuildReport report = new BuildReport(Files.readString(target.resolve("nativeports/report.json")));
        String classPath = String.join(
                File.pathSeparator,
                "target/app.jar",
                Files.readString(target.resolve("classpath")),
                System.getProperty("java.class.path"));
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin/java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Dorg.bytedeco.javacpp.cachedir=" + target.resolve("unpacked"),
                "-Duser.home=" + target,
                "-cp",
                classPath,
                OneCall.class.getName(),
                report.last("className")));
        command.addAll(subject.call());
        boolean ended = Execution.of(command, folder.resolve("call.log"), 2).succeeded();
        String fault = "";
        if (!ended) {
            fault = "call: "
                    + Files.readString(folder.resolve("call.log"), StandardCharsets.ISO_8859_1)
                            .lines()
                            .findFirst()
                            .orElse("");
        } else if (!subject.expected()
                .matcher(Files.readString(target.resolve(OneCall.RESULT)))
                .find()) {
            fault = "call: it gave " + Files.readString(target.resolve(OneCall.RESULT));
        }
        Path methods = target.resolve(OneCall.METHODS);
        Set<String> bound = Files.exists(methods) ? Set.copyOf(Files.readAllLines(methods)) : Set.of();
        return Outcome.of(fault, new Census(subject.holder(), report, target), bound);
    }

    private static String artifact(Subject subject) {
        return subject.name().replace('+', 'x');
    }
}
