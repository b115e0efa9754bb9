package dev.nativeports.gradle;

import dev.nativeports.api.Fields;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Names;
import dev.nativeports.api.Parameter;
import dev.nativeports.api.PortException;
import dev.nativeports.api.Syntax;
import java.util.stream.Collectors;
import org.gradle.api.GradleException;

/** Spells hints as Gradle's properties and tasks, and as script that both DSLs read. */
final class GradleSyntax implements Syntax {
    static final GradleSyntax INSTANCE = new GradleSyntax();

    private GradleSyntax() {}

    /** Such as {@code nativeportsTestPort}. */
    static String task(String goal) {
        return Names.camel("nativeports-" + goal);
    }

    static GradleException failure(PortException failure) {
        return new GradleException(failure.message().text(INSTANCE));
    }

    @Override
    public String id() {
        return "gradle";
    }

    @Override
    public String option(Hint.Option option) {
        return "-P" + Script.PREFIX + option.name()
                + (option.value() == null ? "" : "=" + Names.shellWord(option.value()));
    }

    @Override
    public String parameter(Hint.Parameter parameter) {
        return Script.PREFIX + parameter.name();
    }

    @Override
    public String goal(Hint.Goal goal) {
        return task(goal.name());
    }

    @Override
    public String run(Hint.Run run) {
        return "gradle " + task(run.goal())
                + run.options().stream().map(option -> " " + option(option)).collect(Collectors.joining());
    }

    @Override
    public String request(Hint.Request request) {
        return request.name() == null
                ? "ports(" + quoted(request.shortForm()) + ")"
                : "port(" + quoted(request.shortForm()) + ") { name = " + quoted(request.name()) + " }";
    }

    @Override
    public String firstRequest(Hint.FirstRequest request) {
        return "nativeports { ports(" + quoted(request.shortForm()) + ") }";
    }

    @Override
    public String field(Hint.Field field) {
        String name = field.name();
        String value = field.value();
        if (name.equals("username") || name.equals("password")) {
            return name;
        }
        if (value == null) {
            return name.equals("port")
                    ? "port { }"
                    : Fields.isList(name) || Parameter.named(name).isPresent() ? name + "(...)" : "the field " + name;
        }
        if (name.equals("override")) {
            return quoted(value);
        }
        if (Fields.isList(name)) {
            return Fields.items(value).stream()
                    .map(GradleSyntax::quoted)
                    .collect(Collectors.joining(", ", name + "(", ")"));
        }
        return name + " = " + (name.equals("optional") || name.equals("cpp") ? value : quoted(value));
    }

    @Override
    public String term(Hint.Term term) {
        return switch (term) {
            case TOOL -> "Gradle";
            case BUILD_FILE -> "the build script";
            case SETTINGS_FILE -> "gradle.properties";
            case REPOSITORY_LIST -> "the build's repositories";
            case SERVER -> "pair of properties, <id>Username and <id>Password (a colon is written \\:),";
            case PROXY -> "proxy (systemProp.https.proxyUser and proxyPassword, or the same for http)";
            case DEPLOYMENT_TARGET -> "repository";
            case TIMESTAMP_SETTING -> Script.PREFIX + Parameter.OUTPUT_TIMESTAMP.id();
            case OFFLINE_SWITCH -> "--offline";
            case DEBUG_SWITCH -> "--info";
            case CLEAN_COMMAND -> "gradle clean";
        };
    }

    private static String quoted(String text) {
        return '"' + text.replaceAll("[\"\\\\$]", "\\\\$0") + '"';
    }
}
