package dev.nativeports.maven;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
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

/** The plugin's lists as a module and each of its parents wrote them, before Maven merged them. */
public record DeclaredLists(MavenSession session, MavenProject project, PluginDescriptor plugin) {
    /** The module and then its parents. */
    Stream<MavenProject> poms() {
        return Stream.iterate(project, Objects::nonNull, MavenProject::getParent);
    }

    /** The lists of that name in one POM's own text, those that Maven prefers first. */
    List<Xpp3Dom> in(MavenProject pom, String name) {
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
    String interpolated(String text) {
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

    static List<String> items(Stream<String> texts) {
        return texts.filter(Objects::nonNull)
                .flatMap(text -> Stream.of(text.split(",")))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    /** The items of an element's text and of its children. */
    List<String> items(Xpp3Dom list) {
        return items(Stream.concat(Stream.of(list), Stream.of(list.getChildren()))
                .map(Xpp3Dom::getValue)
                .filter(Objects::nonNull)
                .map(this::interpolated));
    }

    static boolean dropsInherited(Xpp3Dom element) {
        return Xpp3Dom.SELF_COMBINATION_OVERRIDE.equals(element.getAttribute(Xpp3Dom.SELF_COMBINATION_MODE_ATTRIBUTE));
    }
}
