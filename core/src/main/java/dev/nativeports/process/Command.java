package dev.nativeports.process;

import dev.nativeports.secret.Urls;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A child process to run. Arguments reach it as they are, with no shell between.
 *
 * @param environment variables to set; an empty value unsets one
 * @param log a file to which both output streams are appended, instead of being captured
 */
public record Command(
        List<String> arguments,
        @Nullable Path directory,
        Map<String, String> environment,
        Duration limit,
        @Nullable Path log) {

    public static Command of(List<String> arguments) {
        return new Command(List.copyOf(arguments), null, Map.of(), Duration.ofMinutes(2), null);
    }

    public static Command of(String... arguments) {
        return of(List.of(arguments));
    }

    /** With further arguments at the end. */
    public Command and(List<String> more) {
        return new Command(
                Stream.concat(arguments.stream(), more.stream()).toList(), directory, environment, limit, log);
    }

    public Command in(Path folder) {
        return new Command(arguments, folder, environment, limit, log);
    }

    public Command env(String name, String value) {
        return env(Map.of(name, value));
    }

    public Command env(Map<String, String> variables) {
        Map<String, String> more = new TreeMap<>(environment);
        more.putAll(variables);
        return new Command(arguments, directory, more, limit, log);
    }

    public Command within(Duration time) {
        return new Command(arguments, directory, environment, time, log);
    }

    public Command loggedTo(Path file) {
        return new Command(arguments, directory, environment, limit, file);
    }

    /** What the command wrote, without the secrets of the URLs that it was given or that it shows. */
    public String withoutSecrets(String output) {
        return Urls.withoutSecretsOf(
                String.join(" ", arguments) + " " + String.join(" ", environment.values()), output);
    }

    /** The command line, without the secrets of any URL in it. */
    @Override
    public String toString() {
        return Urls.redacted(String.join(" ", arguments));
    }
}
