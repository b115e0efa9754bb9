package dev.nativeports.maven;

import java.io.File;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Build;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.model.PluginManagement;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/** Why a module has the plugin, as far as its POM and the command line tell. */
public record ModuleRole(MavenProject project, MavenSession session) {
    static final String PLUGIN = "dev.nativeports:nativeports-maven-plugin";

    /** The goals that have work in a module with no ports. */
    private static final Pattern SHIPPING_GOAL = Pattern.compile("(.*nativeports.*:)?(deb|rpm|sbom|inspect)(@.*)?");

    private static final List<String> PACKAGE_PARAMETERS =
            List.of("mainClass", "maintainer", "revision", "installPrefix");

    /** Whether its dependencies' jars are held to constraints, overrides or a team's registry, even if it asks for no port itself. */
    public boolean hasVersionPolicy() {
        return hasConstraints()
                || hasProperty("nativeports.overrides")
                || Stream.of("overrides", "registries", "defaultRegistry").anyMatch(this::configures);
    }

    private boolean hasConstraints() {
        return configures("constraints") || hasProperty("nativeports.constraints");
    }

    private boolean hasProperty(String name) {
        return session.getUserProperties().containsKey(name)
                || session.getSystemProperties().containsKey(name)
                || project.getProperties().containsKey(name);
    }

    /** Whether it has no classes and no archive of its own. */
    public boolean isPom() {
        return project.getPackaging().equals("pom");
    }

    /** Whether it hands the plugin down to other modules, which its configuration is then meant for. */
    public boolean isParent() {
        Plugin plugin = project.getPlugin(PLUGIN);
        // An IDE's session has no such list, and -N hides the modules.
        List<MavenProject> all = Objects.requireNonNullElse(session.getAllProjects(), List.of());
        return isPom()
                && (plugin == null || plugin.isInherited())
                && (all.size() > 1
                        ? all.stream().anyMatch(other -> project.equals(other.getParent()))
                        : !project.getModules().isEmpty());
    }

    /** Whether it has something of its own to ship: an archive, or dependencies that it only gathers. */
    public boolean isApplication() {
        return !isPom()
                || (!isParent()
                        && project.getModules().isEmpty()
                        && !project.getDependencies().isEmpty());
    }

    /** Whether having no ports is a mistake, since nothing else explains why the plugin is there. */
    public boolean needsPorts() {
        return !isPom()
                && !hasPlugin(project.getParent())
                && !ships()
                && !(hasConstraints() && !project.getDependencies().isEmpty());
    }

    /** Whether its own POM does not declare the plugin. */
    boolean onlyInherits() {
        Build own = project.getOriginalModel().getBuild();
        return own == null
                || own.getPlugins().stream().noneMatch(plugin -> plugin.getKey().equals(PLUGIN));
    }

    /** The engine's answer is exact, but is not to be had while the POMs are read. */
    boolean mayNamePorts() {
        return configures("ports")
                || hasProperty(PomElements.PORTS_PROPERTY)
                || new File(project.getBasedir(), "vcpkg.json").isFile();
    }

    private boolean ships() {
        return Stream.concat(
                                session.getGoals().stream(),
                                executions().flatMap(execution -> execution.getGoals().stream()))
                        .anyMatch(SHIPPING_GOAL.asMatchPredicate())
                || PACKAGE_PARAMETERS.stream().anyMatch(this::configures);
    }

    private boolean configures(String parameter) {
        return Stream.concat(
                        Stream.ofNullable(project.getPlugin(PLUGIN)).map(Plugin::getConfiguration),
                        executions().map(PluginExecution::getConfiguration))
                .anyMatch(configuration ->
                        configuration instanceof Xpp3Dom element && element.getChild(parameter) != null);
    }

    private Stream<PluginExecution> executions() {
        return Stream.ofNullable(project.getPlugin(PLUGIN)).flatMap(plugin -> plugin.getExecutions().stream());
    }

    private static boolean hasPlugin(@Nullable MavenProject parent) {
        if (parent == null) {
            return false;
        }
        PluginManagement managed = parent.getPluginManagement();
        return parent.getPlugin(PLUGIN) != null
                || (managed != null && managed.getPluginsAsMap().containsKey(PLUGIN));
    }
}
