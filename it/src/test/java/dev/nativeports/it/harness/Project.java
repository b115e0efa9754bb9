package dev.nativeports.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A user's project in a scratch folder, built by real Maven with the installed plugin. */
public final class Project {
    private final Path folder;
    private final Map<String, String> environment = new HashMap<>();
    private String mavenOptions = "";
    private Path cache = Checkout.CACHE;
    private Path mavenHome = Checkout.MAVEN_HOME;
    private Path javaHome = Checkout.JAVA_HOME;
    private Path localRepository = Checkout.LOCAL_REPOSITORY;

    private Project(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder);
        environment.put("LC_ALL", "C.UTF-8");
        // Maven's launcher exports these for the outer build, and they would steer the inner one.
        List.of("MAVEN_PROJECTBASEDIR", "MAVEN_BASEDIR", "MAVEN_CMD_LINE_ARGS", "MAVEN_HOME", "M2_HOME")
                .forEach(name -> environment.put(name, ""));
    }

    /** A folder with no POM. */
    public static Project empty(Path folder) throws IOException {
        return new Project(folder);
    }

    /** A copy of a project below {@code it/}, such as {@code examples/libuv}. */
    public static Project copyOf(String source, Path folder) throws IOException {
        Path from = Checkout.ROOT.resolve("it").resolve(source);
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path relative = from.relativize(file);
                if (!("/" + relative).matches(".*/(target|build|[.]gradle)/.*")) {
                    Files.createDirectories(folder.resolve(relative).getParent());
                    Files.copy(file, folder.resolve(relative), StandardCopyOption.COPY_ATTRIBUTES);
                }
            }
        }
        return new Project(folder);
    }

    /** A project {@code app} whose POM has only the plugin, with this XML as its configuration. */
    public static Project configured(Path folder, String configuration) throws IOException {
        return new Project(folder).write("pom.xml", """
                <project xmlns="http://maven.apache.org/POM/4.0.0">
                  <modelVersion>4.0.0</modelVersion>
                  <groupId>example</groupId>
                  <artifactId>app</artifactId>
                  <version>1</version>
                  <properties>
                    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
                  </properties>
                  <build>
                    <plugins>
                      <plugin>
                        <groupId>dev.nativeports</groupId>
                        <artifactId>nativeports-maven-plugin</artifactId>
                        <version>@version@</version>
                        <extensions>true</extensions>
                        <configuration>@configuration@</configuration>
                      </plugin>
                    </plugins>
                  </build>
                </project>
                """.replace("@version@", Checkout.PLUGIN_VERSION)
                .replace("@configuration@", configuration));
    }

    public static Project withPorts(Path folder, String... requests) throws IOException {
        return configured(
                folder,
                Stream.of(requests).collect(Collectors.joining("</port><port>", "<ports><port>", "</port></ports>")));
    }

    /** Sets a variable for builds and runs. An empty value unsets it. */
    public Project env(String name, String value) {
        environment.put(name, value);
        return this;
    }

    /** Gives Maven's JVM these options besides the usual ones. To replace those, set {@code MAVEN_OPTS}. */
    public Project mavenOptions(String options) {
        mavenOptions = options;
        return this;
    }

    /** Uses a cache of its own in place of the shared one. */
    public Project cache(Path path) {
        cache = path;
        return this;
    }

    public Project maven(Path home) {
        mavenHome = home;
        return this;
    }

    public Project jdk(Path home) {
        javaHome = home;
        return this;
    }

    public Project localRepository(Path path) {
        localRepository = path;
        return this;
    }

    public Path path(String relative) {
        return folder.resolve(relative);
    }

    public Project write(String relative, String text) throws IOException {
        Files.createDirectories(path(relative).getParent());
        Files.writeString(path(relative), text);
        return this;
    }

    public String read(String relative) throws IOException {
        return Files.readString(path(relative));
    }

    /** Changes text that must be in the file. */
    public Project edit(String relative, String from, String to) throws IOException {
        assertThat(read(relative)).contains(from);
        return write(relative, read(relative).replace(from, to));
    }

    /** Starts Maven in batch mode. An argument such as {@code nativeports:plan} names one of the plugin's goals. */
    public Run mvn(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                mavenHome.resolve("bin/mvn").toString(),
                "-B",
                "-Dmaven.repo.local=" + localRepository,
                "-Dnativeports.cache=" + cache));
        Stream.of(arguments)
                .map(argument -> argument.replaceFirst("^nativeports:", Checkout.PLUGIN + ":"))
                .forEach(command::add);
        return runWithMaven(command);
    }

    /** Starts the command line through its launcher. The first argument is the command. */
    public Run cli(String command, String... arguments) throws IOException {
        List<String> line = new ArrayList<>(List.of(Checkout.LAUNCHER.toString(), command, "--cache=" + cache));
        line.addAll(List.of(arguments));
        return run(line);
    }

    /** Starts a release of Gradle, whose daemon stays until {@link Gradles#stop}. */
    public Run gradle(String version, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(Gradles.command(version));
        command.addAll(List.of(
                "--console=plain",
                "--warning-mode=fail",
                "-Dmaven.repo.local=" + localRepository,
                "-Pnativeports.cache=" + cache));
        command.addAll(List.of(arguments));
        return run(command);
    }

    /** Starts a class of the project's jar with only JavaCPP beside it. Leading arguments that start with - go to the JVM. */
    public Run java(String... arguments) throws IOException {
        return java(List.of(jar()), arguments);
    }

    /** The same with these jars, in this order, in place of the project's. */
    public Run java(List<Path> jars, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                javaHome.resolve("bin/java").toString(),
                "-Dorg.bytedeco.javacpp.cachedir=" + path("target/extracted"),
                "-cp",
                Stream.concat(jars.stream(), Stream.of(Checkout.javacppJar()))
                        .map(Path::toString)
                        .collect(Collectors.joining(File.pathSeparator))));
        command.addAll(List.of(arguments));
        return run(command);
    }

    /** Starts commands as a user types them, with this project's Maven and JDK on the PATH. */
    public Run shell(String script) throws IOException {
        String prelude = """
                PATH=$1/bin:$2/bin:$PATH; maven=$1/bin/mvn; repository=$3; cache=$4
                mvn() { "$maven" -B "-Dmaven.repo.local=$repository" "-Dnativeports.cache=$cache" "$@"; }
                """;
        return runWithMaven(List.of(
                "sh",
                "-ec",
                prelude + script,
                "sh",
                mavenHome.toString(),
                javaHome.toString(),
                localRepository.toString(),
                cache.toString()));
    }

    public Run run(List<String> command) throws IOException {
        return run(command, MavenJvm.SHORT_LIVED);
    }

    private Run runWithMaven(List<String> command) throws IOException {
        return environment.containsKey("MAVEN_OPTS")
                ? run(command)
                : run(command, MavenJvm.options(mavenHome, javaHome));
    }

    private Run run(List<String> command, String usualMavenOptions) throws IOException {
        Map<String, String> variables = new HashMap<>(environment);
        variables.putIfAbsent("MAVEN_OPTS", usualMavenOptions + " " + mavenOptions);
        variables.put("JAVA_HOME", javaHome.toString());
        return new Run(folder, variables, command);
    }

    public Path jar() throws IOException {
        try (Stream<Path> files = Files.list(path("target"))) {
            return files.filter(file -> file.toString().endsWith(".jar")
                            && !file.getFileName().toString().startsWith("original-"))
                    .sorted()
                    .findFirst()
                    .orElseThrow(() -> new AssertionError("no jar in " + path("target")));
        }
    }

    public JsonNode report() throws IOException {
        return new ObjectMapper()
                .readTree(path("target/nativeports/report.json").toFile());
    }

    /** One port's entry in the report. */
    public JsonNode report(String port) throws IOException {
        for (JsonNode entry : report().path("ports")) {
            if (entry.path("name").asText().equals(port)) {
                return entry;
            }
        }
        throw new AssertionError(port + " is not in " + report());
    }
}
