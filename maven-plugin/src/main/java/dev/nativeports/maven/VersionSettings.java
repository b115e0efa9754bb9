package dev.nativeports.maven;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.BuildBase;
import org.apache.maven.model.Model;
import org.apache.maven.model.PluginContainer;
import org.apache.maven.model.Profile;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.PluginParameterExpressionEvaluator;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.component.configurator.expression.ExpressionEvaluationException;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/**
 * Gathers {@code <overrides>} and {@code <constraints>} from the command line, the POM and its parents. Maven lets a
 * module's list replace its parent's, so a module with one constraint of its own would lose all of the company's.
 */
public final class VersionSettings {
    private final MavenSession session;
    private final MavenProject project;
    private final PluginDescriptor plugin;

    public VersionSettings(MavenSession session, MavenProject project, PluginDescriptor plugin) {
        this.session = session;
        this.project = project;
        this.plugin = plugin;
    }

    /** Those of every level. {@code configured} is the parameter as Maven has set it. */
    public List<String> constraints(List<String> configured) {
        return levels("constraints", configured).stream()
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    /** For each port, that of the nearest level which names it. */
    public List<String> overrides(List<String> configured) {
        List<String> overrides = new ArrayList<>();
        Set<String> named = new HashSet<>();
        for (List<String> level : levels("overrides", configured)) {
            level.stream().filter(item -> !named.contains(port(item))).forEach(overrides::add);
            level.forEach(item -> named.add(port(item)));
        }
        return overrides;
    }

    private static String port(String override) {
        return override.split("=", 2)[0].strip();
    }

    /** Nearest first. */
    private List<List<String>> levels(String name, List<String> configured) {
        String property = "nativeports." + name;
        List<List<String>> levels = new ArrayList<>();
        levels.add(items(Stream.ofNullable(session.getUserProperties().getProperty(property))));
        // Maven fills the parameter from a property, even a distant parent's, before it looks at the elements.
        List<String> inherited = items(Stream.ofNullable(project.getProperties().getProperty(property)));
        if (!items(configured.stream()).equals(inherited)) {
            levels.add(items(configured.stream()));
        }
        for (MavenProject pom = project; pom != null; pom = pom.getParent()) {
            for (Xpp3Dom list : declared(pom, name)) {
                levels.add(items(Stream.concat(Stream.of(list), Stream.of(list.getChildren()))
                        .map(Xpp3Dom::getValue)
                        .filter(Objects::nonNull)
                        .map(this::interpolated)));
                if (Xpp3Dom.SELF_COMBINATION_OVERRIDE.equals(
                        list.getAttribute(Xpp3Dom.SELF_COMBINATION_MODE_ATTRIBUTE))) {
                    return levels;
                }
            }
            levels.add(items(Stream.ofNullable(pom.getOriginalModel())
                    .flatMap(model -> Stream.ofNullable(model.getProperties().getProperty(property)))
                    .map(this::interpolated)));
        }
        // A profile may have set it.
        levels.add(inherited);
        return levels;
    }

    /** The lists of that name in one POM's own text, those that Maven prefers first. */
    private List<Xpp3Dom> declared(MavenProject pom, String name) {
        Model model = pom.getOriginalModel();
        if (model == null) {
            return List.of();
        }
        List<String> active =
                pom.getActiveProfiles().stream().map(Profile::getId).toList();
        List<BuildBase> builds = new ArrayList<>();
        model.getProfiles().stream()
                .filter(profile -> active.contains(profile.getId()) && profile.getBuild() != null)
                .forEach(profile -> builds.add(0, profile.getBuild()));
        Stream.ofNullable(model.getBuild()).forEach(builds::add);
        return Stream.<PluginContainer>concat(
                        builds.stream(),
                        builds.stream().flatMap(build -> Stream.ofNullable(build.getPluginManagement())))
                .flatMap(container -> container.getPlugins().stream())
                .filter(each -> interpolated(each.getKey()).equals(plugin.getPluginLookupKey()))
                .filter(each -> pom.equals(project) || each.isInherited())
                .flatMap(each -> each.getConfiguration() instanceof Xpp3Dom configuration
                        ? Stream.of(configuration.getChildren(name))
                        : Stream.empty())
                .toList();
    }

    /** With the module's properties, as Maven fills in what is inherited. */
    private String interpolated(String text) {
        if (!text.contains("${")) {
            return text;
        }
        try {
            return Objects.toString(
                    new PluginParameterExpressionEvaluator(
                                    session, new MojoExecution(plugin.getMojos().get(0)))
                            .evaluate(text),
                    text);
        } catch (ExpressionEvaluationException e) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "cannot fill in '" + text + "': " + e.getMessage());
        }
    }

    private static List<String> items(Stream<String> texts) {
        return texts.filter(Objects::nonNull)
                .flatMap(text -> Stream.of(text.split(",")))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }
}
