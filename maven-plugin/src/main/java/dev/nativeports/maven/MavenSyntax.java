package dev.nativeports.maven;

import dev.nativeports.api.Hint;
import dev.nativeports.api.Syntax;
import java.util.stream.Collectors;

/** Spells hints as Maven's properties, goals and POM elements. */
public final class MavenSyntax implements Syntax {
    public static final MavenSyntax INSTANCE = new MavenSyntax();

    private MavenSyntax() {}

    @Override
    public String id() {
        return "maven";
    }

    @Override
    public String option(Hint.Option option) {
        return "-Dnativeports." + option.name() + (option.value() == null ? "" : "=" + option.value());
    }

    @Override
    public String parameter(Hint.Parameter parameter) {
        return "nativeports." + parameter.name();
    }

    @Override
    public String goal(Hint.Goal goal) {
        return "nativeports:" + goal.name();
    }

    @Override
    public String run(Hint.Run run) {
        return "mvn nativeports:" + run.goal()
                + run.options().stream().map(option -> " " + option(option)).collect(Collectors.joining());
    }

    @Override
    public String request(Hint.Request request) {
        return element(
                "port",
                request.name() == null
                        ? request.shortForm()
                        : element("from", request.shortForm()) + element("name", request.name()));
    }

    @Override
    public String firstRequest(Hint.FirstRequest request) {
        return element("ports", element("port", request.shortForm()));
    }

    @Override
    public String field(Hint.Field field) {
        return field.value() == null ? "<" + field.name() + ">" : element(field.name(), field.value());
    }

    @Override
    public String term(Hint.Term term) {
        return switch (term) {
            case TOOL -> "Maven";
            case BUILD_FILE -> "the POM";
            case SETTINGS_FILE -> "settings.xml";
            case REPOSITORY_LIST -> "the POM or settings.xml";
            case SERVER -> "<server>";
            case PROXY -> "<proxy>";
            case DEPLOYMENT_TARGET -> "<distributionManagement>";
            case TIMESTAMP_SETTING -> "project.build.outputTimestamp";
            case OFFLINE_SWITCH -> "-o";
            case DEBUG_SWITCH -> "-X";
            case CLEAN_COMMAND -> "mvn clean";
        };
    }

    private static String element(String name, String content) {
        return "<" + name + ">" + content + "</" + name + ">";
    }
}
