package dev.nativeports.api;

import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** See {@link Syntax#PLAIN}. */
final class PlainSyntax implements Syntax {
    @Override
    public String id() {
        return "plain";
    }

    @Override
    public String option(Hint.Option option) {
        return setting(option.name(), option.value());
    }

    @Override
    public String parameter(Hint.Parameter parameter) {
        return parameter.name();
    }

    @Override
    public String goal(Hint.Goal goal) {
        return "the goal " + goal.name();
    }

    @Override
    public String run(Hint.Run run) {
        return "the goal " + run.goal()
                + (run.options().isEmpty()
                        ? ""
                        : run.options().stream().map(this::option).collect(Collectors.joining(", ", " with ", "")));
    }

    @Override
    public String request(Hint.Request request) {
        return "the request " + request.shortForm() + (request.name() == null ? "" : " with name=" + request.name());
    }

    @Override
    public String firstRequest(Hint.FirstRequest request) {
        return "the request " + request.shortForm();
    }

    @Override
    public String field(Hint.Field field) {
        return setting(field.name(), field.value());
    }

    @Override
    public String term(Hint.Term term) {
        return switch (term) {
            case TOOL -> "the build";
            case BUILD_FILE -> "the build file";
            case SETTINGS_FILE -> "the settings";
            case REPOSITORY_LIST -> "the repositories";
            case SERVER -> "server";
            case PROXY -> "proxy";
            case DEPLOYMENT_TARGET -> "a repository to publish to";
            case TIMESTAMP_SETTING -> "the timestamp";
            case OFFLINE_SWITCH -> "offline mode";
            case DEBUG_SWITCH -> "the debug log";
            case CLEAN_COMMAND -> "a clean build";
        };
    }

    private static String setting(String name, @Nullable String value) {
        return value == null ? name : name + "=" + value;
    }
}
