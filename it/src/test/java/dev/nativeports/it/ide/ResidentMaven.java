package dev.nativeports.it.ide;

import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystems;
import java.time.Instant;
import java.util.Date;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.apache.maven.Maven;
import org.apache.maven.cli.MavenCli;
import org.apache.maven.cli.configuration.SettingsXmlConfigurationProcessor;
import org.apache.maven.execution.AbstractExecutionListener;
import org.apache.maven.execution.DefaultMavenExecutionRequest;
import org.apache.maven.execution.ExecutionEvent;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.execution.MavenExecutionRequestPopulator;
import org.apache.maven.execution.MavenExecutionResult;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.project.MavenProject;
import org.apache.maven.settings.building.DefaultSettingsBuildingRequest;
import org.apache.maven.settings.building.SettingsBuilder;
import org.codehaus.plexus.PlexusContainer;
import org.codehaus.plexus.classworlds.ClassWorld;

/**
 * A program that runs many builds in one Maven container, as the Maven daemon and IntelliJ IDEA's importer do. {@link Embedder} starts it.
 * Each line of its input is a build: its folder, then goals, {@code -Dproperty=value} and {@code VARIABLE=value}, with tabs between.
 */
public final class ResidentMaven extends MavenCli {
    static final String END = "resident: end";

    private final Map<String, String> firstEnvironment = new HashMap<>(System.getenv());

    private ResidentMaven(ClassWorld world) {
        super(world);
    }

    public static int main(String[] arguments, ClassWorld world) {
        return new ResidentMaven(world).doMain(new String[] {"-B"}, ".", null, null);
    }

    /** The one place where Maven's command line hands out its container, which it disposes of after one build. */
    @Override
    protected void customizeContainer(PlexusContainer container) {
        try (BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))) {
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                MavenExecutionResult result = container.lookup(Maven.class).execute(request(line, container));
                result.getExceptions().forEach(Throwable::printStackTrace);
                result.getTopologicallySortedProjects().forEach(ResidentMaven::describe);
                System.out.println(END + (result.hasExceptions() ? " in failure" : ""));
            }
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
        System.exit(0);
    }

    private MavenExecutionRequest request(String line, PlexusContainer container) throws Exception {
        String[] words = line.split("\t", -1);
        MavenExecutionRequest request = new DefaultMavenExecutionRequest();
        Map<String, String> environment = new HashMap<>(firstEnvironment);
        Properties properties = new Properties();
        properties.putAll(System.getProperties());
        for (int i = 1; i < words.length; i++) {
            String[] pair = words[i].split("=", 2);
            if (pair.length == 1) {
                request.getGoals().add(words[i]);
            } else if (pair[0].startsWith("-D")) {
                properties.setProperty(pair[0].substring(2), pair[1]);
            } else {
                environment.put(pair[0], pair[1]);
            }
        }
        become(words[0], environment);

        container
                .lookup(MavenExecutionRequestPopulator.class)
                .populateFromSettings(
                        request,
                        container
                                .lookup(SettingsBuilder.class)
                                .build(new DefaultSettingsBuildingRequest()
                                        .setUserSettingsFile(
                                                SettingsXmlConfigurationProcessor.DEFAULT_USER_SETTINGS_FILE)
                                        .setSystemProperties(properties))
                                .getEffectiveSettings());
        request.setPom(new File(words[0], "pom.xml"))
                .setBaseDirectory(new File(words[0]))
                .setSystemProperties(properties)
                .setLocalRepositoryPath(properties.getProperty("maven.repo.local"))
                .setInteractiveMode(false)
                .setStartTime(Date.from(Instant.now()))
                .setExecutionListener(new RealmPrinter());
        request.setMultiModuleProjectDirectory(new File(words[0]));
        return container.lookup(MavenExecutionRequestPopulator.class).populateDefaults(request);
    }

    /** Gives Java a client's variables and folder. The daemon also changes those of the C library, which needs native code. */
    @SuppressWarnings("unchecked")
    private static void become(String folder, Map<String, String> environment) throws ReflectiveOperationException {
        Map<String, String> variables =
                (Map<String, String>) field(System.getenv().getClass(), "m").get(System.getenv());
        variables.clear();
        variables.putAll(environment);
        System.setProperty("user.dir", folder);
        Class<?> unix = Class.forName("sun.nio.fs.UnixFileSystem");
        field(unix, "defaultDirectory").set(FileSystems.getDefault(), folder.getBytes(StandardCharsets.UTF_8));
        field(unix, "needToResolveAgainstDefaultDirectory").set(FileSystems.getDefault(), true);
    }

    private static Field field(Class<?> type, String name) throws NoSuchFieldException {
        Field field = type.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    /** Prints what IDEA takes from a project. */
    private static void describe(MavenProject project) {
        String name = project.getArtifactId();
        project.getCompileSourceRoots().forEach(root -> System.out.println("sources of " + name + ": " + root));
        project.getModel()
                .getBuild()
                .getResources()
                .forEach(root -> System.out.println((root.isFiltering() ? "filtered resources of " : "resources of ")
                        + name + ": " + root.getDirectory()));
    }

    private static final class RealmPrinter extends AbstractExecutionListener {
        @Override
        public void mojoSucceeded(ExecutionEvent event) {
            PluginDescriptor plugin =
                    event.getMojoExecution().getMojoDescriptor().getPluginDescriptor();
            System.out.println(
                    "realm of " + plugin.getGoalPrefix() + ": " + System.identityHashCode(plugin.getClassRealm()));
        }
    }
}
