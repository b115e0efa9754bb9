package dev.nativeports.maven;

import dev.nativeports.api.Arguments;
import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Log;
import dev.nativeports.api.Nearest;
import dev.nativeports.api.PortException;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.descriptor.MojoDescriptor;
import org.apache.maven.plugin.descriptor.Parameter;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/**
 * Catches what Maven lets pass: it ignores a misspelt property or element, every attribute and the second of two
 * elements, and it reads any word but "true" as false.
 */
public final class ParameterCheck {
    private static final String PREFIX = "nativeports.";

    /** Attributes that speak to Maven's merging or to the XML parser, and not to a plugin. */
    private static final List<String> FOREIGN_ATTRIBUTES = List.of("combine.", "xml:", "xmlns");

    private final Set<String> names = new HashSet<>();
    private final Set<String> switches = new HashSet<>();
    private final Log log;

    public ParameterCheck(PluginDescriptor plugin, Log log) {
        this.log = log;
        for (MojoDescriptor mojo : plugin.getMojos()) {
            for (Parameter parameter : mojo.getParameters()) {
                names.add(parameter.getName());
                if (List.of("boolean", "java.lang.Boolean").contains(parameter.getType())) {
                    switches.add(parameter.getName());
                }
                String expression = parameter.getExpression();
                if (expression != null && expression.startsWith("${" + PREFIX)) {
                    names.add(expression.substring(PREFIX.length() + 2, expression.length() - 1));
                }
            }
        }
    }

    public void properties(Properties given) {
        for (String property : given.stringPropertyNames()) {
            if (property.startsWith(PREFIX)) {
                check(property.substring(PREFIX.length()), given.getProperty(property), name -> "-D" + PREFIX + name);
            }
        }
    }

    /** Checks the plugin's configuration and that of each execution. */
    public void configuration(@Nullable Plugin plugin) {
        if (plugin == null) {
            return;
        }
        if (plugin.getConfiguration() instanceof Xpp3Dom configuration) {
            for (Xpp3Dom element : configuration.getChildren()) {
                check(element.getName(), element.getValue(), name -> "<" + name + ">");
            }
            refuseIgnoredParts(configuration);
        }
        for (PluginExecution execution : plugin.getExecutions()) {
            if (execution.getConfiguration() instanceof Xpp3Dom configuration) {
                refuseIgnoredParts(configuration);
            }
        }
    }

    /** For a list that turns a check on: one that is set to nothing, as by a variable that is missing, must not turn it off. */
    public static void requireItems(String name, List<String> items, Properties given, @Nullable Plugin plugin) {
        boolean set = given.containsKey(PREFIX + name)
                || (plugin != null
                        && plugin.getConfiguration() instanceof Xpp3Dom configuration
                        && configuration.getChild(name) != null);
        if (set && items.stream().filter(Objects::nonNull).allMatch(String::isBlank)) {
            throw Arguments.emptyList(name);
        }
    }

    private void refuseIgnoredParts(Xpp3Dom configuration) {
        Set<String> seen = new HashSet<>();
        refuseAttributes(configuration);
        for (Xpp3Dom element : configuration.getChildren()) {
            if (names.contains(element.getName()) && !seen.add(element.getName())) {
                throw new PortException(
                                ErrorKind.INVALID_REQUEST,
                                "<configuration> in the POM has <" + element.getName() + "> twice")
                        .evidence("Maven would drop the second")
                        .hint(element.getChildCount() > 0 ? "put the items of both into one" : "keep one");
            }
        }
    }

    private static void refuseAttributes(Xpp3Dom element) {
        for (String attribute : element.getAttributeNames()) {
            if (FOREIGN_ATTRIBUTES.stream().noneMatch(attribute::startsWith)) {
                throw new PortException(
                                ErrorKind.INVALID_REQUEST,
                                "<" + element.getName() + "> in the POM has the attribute " + attribute)
                        .evidence("settings are elements, and an attribute would have no effect")
                        .hint(asElements(element, attribute));
            }
        }
        for (Xpp3Dom child : element.getChildren()) {
            refuseAttributes(child);
        }
    }

    /** The values are not quoted, since one may be an address with a password. */
    private static String asElements(Xpp3Dom element, String attribute) {
        String child = "<" + attribute + ">…</" + attribute + ">";
        boolean shortForm =
                element.getName().equals("port") && element.getChildCount() == 0 && !attribute.equals("name");
        return shortForm
                ? "write <port><name>…</name>" + child + "</port>"
                : "remove it, or write it as the element " + child;
    }

    private void check(String name, @Nullable String value, UnaryOperator<String> written) {
        if (!names.contains(name)) {
            // Only near misses, since programs and tests have properties of their own with this prefix.
            Nearest.to(name, names)
                    .ifPresent(near -> log.warn(written.apply(name) + " means nothing to nativeports; did you mean "
                            + written.apply(near) + "?"));
        } else if (switches.contains(name) && value != null && !value.strip().matches("(?i)true|false||[$][{].*")) {
            throw new PortException(ErrorKind.INVALID_REQUEST, written.apply(name) + " is '" + value + "'")
                    .hint("write true or false");
        }
    }
}
