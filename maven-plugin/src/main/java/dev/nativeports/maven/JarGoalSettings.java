package dev.nativeports.maven;

import java.io.File;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.maven.plugin.MojoExecution;
import org.jspecify.annotations.Nullable;

/** The parameters of a {@code jar:jar} that makes a project's main jar. They are the mojo's fields, which Maven has just set. */
final class JarGoalSettings {
    private static final String PLUGIN = "org.apache.maven.plugins:maven-jar-plugin";

    /** What the plugin leaves out when it is given no excludes. */
    private static final String USUAL_EXCLUDE = "**/package.html";

    private final Object mojo;

    private JarGoalSettings(Object mojo) {
        this.mojo = mojo;
    }

    /** Null for any other goal, and for a release of the plugin that has other fields. */
    static @Nullable JarGoalSettings of(MojoExecution execution, Object mojo) {
        if (!"jar".equals(execution.getGoal())
                || !PLUGIN.equals(execution.getGroupId() + ":" + execution.getArtifactId())) {
            return null;
        }
        boolean known = Stream.of("includes", "excludes", "classifier", "forceCreation")
                        .allMatch(name -> field(mojo, name) != null)
                && value(mojo, "outputDirectory") instanceof File
                && value(mojo, "finalName") instanceof String;
        return known && Objects.toString(value(mojo, "classifier"), "").isBlank() ? new JarGoalSettings(mojo) : null;
    }

    Path jar() {
        return Path.of(String.valueOf(value(mojo, "outputDirectory")), value(mojo, "finalName") + ".jar");
    }

    /** Whether the jar gets every file of a folder, compressed, and no index of them. */
    boolean compressesAllOf(Path classes) {
        Object archive = value(mojo, "archive");
        return classes.toFile().equals(value(mojo, "classesDirectory"))
                && isEmpty("includes")
                && isEmpty("excludes")
                && archive != null
                && Objects.equals(value(archive, "compress"), true)
                && !Objects.equals(value(archive, "index"), true);
    }

    /** Has the jar written even if it is newer than the files. */
    void force() {
        set("forceCreation", true);
    }

    /** {@code folder} ends in a slash. */
    void exclude(String folder) {
        set("excludes", new String[] {USUAL_EXCLUDE, folder + "**"});
    }

    private boolean isEmpty(String list) {
        Object value = value(mojo, list);
        return Objects.requireNonNull(field(mojo, list)).getType() == String[].class
                && (value == null || ((String[]) value).length == 0);
    }

    private void set(String name, Object value) {
        try {
            Objects.requireNonNull(field(mojo, name)).set(mojo, value);
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    private static @Nullable Object value(Object owner, String name) {
        Field field = field(owner, name);
        try {
            return field == null ? null : field.get(owner);
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    private static @Nullable Field field(Object owner, String name) {
        for (Class<?> type = owner.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getName().equals(name) && field.trySetAccessible()) {
                    return field;
                }
            }
        }
        return null;
    }
}
