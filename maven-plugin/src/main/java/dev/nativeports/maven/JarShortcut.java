package dev.nativeports.maven;

import dev.nativeports.api.JarNatives;
import dev.nativeports.api.PortException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.maven.execution.MojoExecutionEvent;
import org.apache.maven.execution.MojoExecutionListener;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.project.MavenProject;

/**
 * Has Maven's jar plugin leave out large {@link JarNatives}, and adds them as that goal ends, before any other sees the jar. Where
 * Maven does not call it, the jar plugin packs them itself.
 */
public final class JarShortcut implements MojoExecutionListener {
    private static final String OFFER = Offer.class.getName();
    private static final String STARTED = Started.class.getName();

    private record Offer(Path classes, JarNatives files) {}

    /** {@code before} is the jar's state, which stays if the jar plugin finds it up to date. */
    private record Started(Path jar, String before, JarNatives files) {}

    /** Says that {@code bind} has filled a class folder in this build. */
    public static void offer(MavenProject project, Path classes, JarNatives files) {
        project.setContextValue(OFFER, new Offer(classes, files));
    }

    @Override
    public void beforeMojoExecution(MojoExecutionEvent event) throws MojoExecutionException {
        JarGoalSettings goal = JarGoalSettings.of(event.getExecution(), event.getMojo());
        if (goal == null) {
            return;
        }
        Path jar = goal.jar();
        if (Files.exists(unfinished(jar))) {
            goal.force();
        }
        if (event.getProject().getContextValue(OFFER) instanceof Offer offer
                && goal.compressesAllOf(offer.classes())
                && offer.files().areLarge()) {
            if (offer.files().areNewerThan(jar)) {
                goal.force();
            }
            try {
                Files.createDirectories(jar.resolveSibling(""));
                Files.write(unfinished(jar), new byte[0]);
                event.getProject().setContextValue(STARTED, new Started(jar, state(jar), offer.files()));
            } catch (IOException e) {
                throw failure(PortException.io("write beside " + jar, e));
            }
            goal.exclude(JarNatives.FOLDER);
        }
    }

    @Override
    public void afterMojoExecutionSuccess(MojoExecutionEvent event) throws MojoExecutionException {
        JarGoalSettings goal = JarGoalSettings.of(event.getExecution(), event.getMojo());
        if (goal == null) {
            return;
        }
        try {
            if (event.getProject().getContextValue(STARTED) instanceof Started started) {
                event.getProject().setContextValue(STARTED, null);
                if (!state(started.jar()).equals(started.before())) {
                    started.files().addTo(started.jar());
                }
            }
            Files.deleteIfExists(unfinished(goal.jar()));
        } catch (IOException e) {
            throw failure(PortException.io("finish " + goal.jar(), e));
        } catch (PortException e) {
            // With no jar, nothing can ship one that lacks its libraries.
            goal.jar().toFile().delete();
            throw failure(e);
        }
    }

    @Override
    public void afterExecutionFailure(MojoExecutionEvent event) {}

    /** A build that is killed or fails leaves this file, since its jar may be new and yet lack the native files. */
    private static Path unfinished(Path jar) {
        return jar.resolveSibling("." + jar.getFileName() + ".unfinished");
    }

    private static String state(Path jar) throws IOException {
        return Files.exists(jar) ? Files.size(jar) + " " + Files.getLastModifiedTime(jar) : "";
    }

    private static MojoExecutionException failure(PortException cause) {
        return new MojoExecutionException(cause.message().text(MavenSyntax.INSTANCE));
    }
}
