package dev.nativeports.cli;

import dev.nativeports.api.Goal;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Names;
import dev.nativeports.api.Syntax;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Spells hints as commands and options. No build file keeps the {@code requests}, so a command that needs them repeats them. */
record CliSyntax(List<String> requests) implements Syntax {

    @Override
    public String id() {
        return "cli";
    }

    @Override
    public String option(Hint.Option option) {
        String value = option.value();
        return flag(option.name())
                + (value == null || value.equals("true")
                        ? ""
                        : value.equals("false") ? "=false" : " " + Names.shellWord(value));
    }

    @Override
    public String parameter(Hint.Parameter parameter) {
        return flag(parameter.name());
    }

    @Override
    public String goal(Hint.Goal goal) {
        return Commands.PROGRAM + " " + goal.name();
    }

    @Override
    public String run(Hint.Run run) {
        return Commands.PROGRAM + " " + run.goal() + repeated(run)
                + run.options().stream().map(option -> " " + option(option)).collect(Collectors.joining());
    }

    private String repeated(Hint.Run run) {
        return Stream.of(Goal.values())
                .filter(goal -> goal.id().equals(run.goal()) && goal.needsRequests())
                .filter(goal ->
                        run.options().stream().noneMatch(option -> option.name().equals("ports")))
                .flatMap(goal -> requests.stream())
                .map(request -> " --ports " + Names.shellWord(request))
                .collect(Collectors.joining());
    }

    @Override
    public String request(Hint.Request request) {
        return option(
                Hint.option("port", request.shortForm() + (request.name() == null ? "" : ";name=" + request.name())));
    }

    @Override
    public String firstRequest(Hint.FirstRequest request) {
        return "a vcpkg.json that depends on " + request.shortForm();
    }

    @Override
    public String field(Hint.Field field) {
        return switch (field.name()) {
            case "port", "ports", "overrides", "constraints" -> flag(field.name());
            case "override" -> String.valueOf(field.value());
            case "mirrorOf", "username", "password" -> "<" + field.name() + ">";
            default ->
                field.value() == null ? "the field " + field.name() : "';" + field.name() + "=" + field.value() + "'";
        };
    }

    @Override
    public String term(Hint.Term term) {
        return switch (term) {
            case TOOL -> Commands.PROGRAM;
            case BUILD_FILE -> "the command line";
            case SETTINGS_FILE -> "settings.xml";
            case REPOSITORY_LIST -> "a profile of settings.xml";
            case SERVER -> "<server>";
            case PROXY -> "<proxy>";
            case DEPLOYMENT_TARGET -> "--repository";
            case TIMESTAMP_SETTING -> "--output-timestamp";
            case OFFLINE_SWITCH -> "--offline";
            case DEBUG_SWITCH -> "--verbose";
            case CLEAN_COMMAND -> "the command with a new --build-directory";
        };
    }

    private static String flag(String name) {
        return name.equals("ports") ? "--port" : "--" + Names.kebab(name);
    }
}
