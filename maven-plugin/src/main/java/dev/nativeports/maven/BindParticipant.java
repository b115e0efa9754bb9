package dev.nativeports.maven;

import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/**
 * Gives a project that has the plugin as an extension the JavaCPP dependency, the {@code bind} and {@code attach} executions and the
 * {@link IdeRoots}. A mojo cannot, since a dependency that it adds never reaches the compiler, and IntelliJ IDEA's import runs none.
 */
public final class BindParticipant extends AbstractMavenLifecycleParticipant {
    @Override
    public void afterProjectsRead(MavenSession session) {
        for (MavenProject project : session.getProjects()) {
            extend(project, session);
        }
    }

    /** A second call changes nothing. */
    static void extend(MavenProject project, MavenSession session) {
        Plugin plugin = plugin(project, ModuleRole.PLUGIN);
        ModuleRole role = new ModuleRole(project, session);
        if (plugin == null || !plugin.isExtensions()) {
            return;
        }
        if (role.isPom()) {
            if (role.isApplication() && role.hasVersionPolicy()) {
                addExecution(plugin, "bind", "generate-sources");
            }
            return;
        }
        boolean binds = role.mayNamePorts() || role.needsPorts();
        // Where the module configures the plugin, bind runs even so, and finds a misspelt parameter. Where the last
        // port has gone, it clears up.
        if (binds || !role.onlyInherits() || role.hasVersionPolicy() || new PortSources(project).wasBound()) {
            addExecution(plugin, "bind", "generate-sources");
        }
        if (binds) {
            addExecution(plugin, "attach", "package");
            JavaCppDependency.addTo(project);
            new IdeRoots(project, session).offer();
        } else if (!project.getDependencies().isEmpty() && SessionKind.of(session) != SessionKind.BUILD) {
            // An IDE may take another module's dependencies from its POM file, which does not name JavaCPP.
            JavaCppDependency.addTo(project);
        }
        defaultToRunningJava(project);
    }

    private static boolean executes(Plugin plugin, String goal) {
        return plugin.getExecutions().stream()
                .anyMatch(execution -> execution.getGoals().contains(goal));
    }

    private static void addExecution(Plugin plugin, String goal, String phase) {
        if (executes(plugin, goal)) {
            return;
        }
        PluginExecution execution = new PluginExecution();
        execution.setId("default-" + goal);
        execution.setPhase(phase);
        execution.setGoals(new ArrayList<>(List.of(goal)));
        // Maven has already handed the plugin's configuration down to the executions that it knew.
        if (plugin.getConfiguration() instanceof Xpp3Dom configuration) {
            execution.setConfiguration(new Xpp3Dom(configuration));
        }
        plugin.addExecution(execution);
        plugin.flushExecutionMap();
    }

    /** Maven 3.8 picks a compiler plugin that asks for Java 5, which no JDK that runs this plugin can compile. */
    private static void defaultToRunningJava(MavenProject project) {
        Plugin compiler = plugin(project, "org.apache.maven.plugins:maven-compiler-plugin");
        Properties properties = project.getProperties();
        if (compiler != null
                && "3.1".equals(compiler.getVersion())
                && !(compiler.getConfiguration() instanceof Xpp3Dom)
                && !properties.containsKey("maven.compiler.source")
                && !properties.containsKey("maven.compiler.target")) {
            // That compiler plugin does not know maven.compiler.release either.
            String release = properties.getProperty(
                    "maven.compiler.release", String.valueOf(Runtime.version().feature()));
            properties.setProperty("maven.compiler.source", release);
            properties.setProperty("maven.compiler.target", release);
        }
    }

    private static @Nullable Plugin plugin(MavenProject project, String key) {
        for (Plugin plugin : project.getBuildPlugins()) {
            if (plugin.getKey().equals(key)) {
                return plugin;
            }
        }
        return null;
    }
}
