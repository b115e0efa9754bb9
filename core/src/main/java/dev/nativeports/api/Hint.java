package dev.nativeports.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that a message asks the user to type, as data: set this option, run that goal, add this request. Each
 * front end spells it in its own {@link Syntax}. Options and goals have the names of the Maven plugin's.
 */
public sealed interface Hint {
    String spell(Syntax syntax);

    static Option option(String name) {
        return new Option(name, null);
    }

    static Option option(String name, String value) {
        return new Option(name, value);
    }

    static Parameter parameter(String name) {
        return new Parameter(name);
    }

    static Goal goal(String name) {
        return new Goal(name);
    }

    static Run run(String goal, Option... options) {
        return new Run(goal, List.of(options));
    }

    static Request request(String shortForm) {
        return new Request(shortForm, null);
    }

    static Field field(String name) {
        return new Field(name, null);
    }

    static Field field(String name, String value) {
        return new Field(name, value);
    }

    /** An option for one run, as it is typed on the command line. A switch has no value. */
    record Option(String name, @Nullable String value) implements Hint {
        @Override
        public String spell(Syntax syntax) {
            return syntax.option(this);
        }
    }

    /** The name of an option, wherever the user sets it. */
    record Parameter(String name) implements Hint {
        @Override
        public String spell(Syntax syntax) {
            return syntax.parameter(this);
        }
    }

    /** The name of a goal. */
    record Goal(String name) implements Hint {
        @Override
        public String spell(Syntax syntax) {
            return syntax.goal(this);
        }
    }

    /** The whole command that runs a goal. */
    record Run(String goal, List<Option> options) implements Hint {
        @Override
        public String spell(Syntax syntax) {
            return syntax.run(this);
        }
    }

    /** A request to add to those in the build file, with the name to give its port if the default will not do. */
    record Request(String shortForm, @Nullable String name) implements Hint {
        @Override
        public String spell(Syntax syntax) {
            return syntax.request(this);
        }
    }

    /** A request for a build file that has none yet. */
    record FirstRequest(String shortForm) implements Hint {
        @Override
        public String spell(Syntax syntax) {
            return syntax.firstRequest(this);
        }
    }

    /** A field in the build file, such as a request's {@code linkage}. With no value, only its name is meant. */
    record Field(String name, @Nullable String value) implements Hint {
        @Override
        public String spell(Syntax syntax) {
            return syntax.field(this);
        }
    }

    /** A thing that every front end has under a name of its own. */
    enum Term implements Hint {
        /** The program that runs the build. */
        TOOL,
        BUILD_FILE,
        /** Where credentials and proxies are configured. */
        SETTINGS_FILE,
        /** Where Maven repositories are declared. */
        REPOSITORY_LIST,
        /** The entry with one server's credentials. */
        SERVER,
        /** The entry that configures a proxy. */
        PROXY,
        /** The part of the build file that says where the project is published. */
        DEPLOYMENT_TARGET,
        /** The setting that fixes the time of archived files. */
        TIMESTAMP_SETTING,
        OFFLINE_SWITCH,
        DEBUG_SWITCH,
        CLEAN_COMMAND;

        @Override
        public String spell(Syntax syntax) {
            return syntax.term(this);
        }
    }
}
