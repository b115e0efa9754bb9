package dev.nativeports.maven;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.Log;
import dev.nativeports.diagnostic.Nearest;
import dev.nativeports.diagnostic.PortException;
import java.util.HashSet;
import java.util.Properties;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.maven.model.Plugin;
import org.apache.maven.plugin.descriptor.MojoDescriptor;
import org.apache.maven.plugin.descriptor.Parameter;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/** Catches what Maven lets pass: it ignores a misspelt property or element, and reads any word but "true" as false. */
public final class ParameterCheck {
    private static final String PREFIX = "nativeports.";

    private final Set<String> names = new HashSet<>();
    private final Set<String> switches = new HashSet<>();
    private final Log log;

    public ParameterCheck(PluginDescriptor plugin, Log log) {
        this.log = log;
        for (MojoDescriptor mojo : plugin.getMojos()) {
            for (Parameter parameter : mojo.getParameters()) {
                names.add(parameter.getName());
                if ("boolean".equals(parameter.getType())) {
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

    public void configuration(@Nullable Plugin plugin) {
        if (plugin != null && plugin.getConfiguration() instanceof Xpp3Dom configuration) {
            for (Xpp3Dom element : configuration.getChildren()) {
                check(element.getName(), element.getValue(), name -> "<" + name + ">");
            }
        }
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
