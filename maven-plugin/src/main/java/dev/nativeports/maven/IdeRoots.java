package dev.nativeports.maven;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Resource;
import org.apache.maven.project.MavenProject;

/**
 * The roots from which an IDE builds what {@code bind} writes into the class folder. IntelliJ IDEA takes them from the
 * model, before any goal has run.
 */
public final class IdeRoots {
    /** With one of these on the command line, resources may be read with no {@code bind} before. */
    private static final Pattern READS_RESOURCES = Pattern.compile("(.*:maven-)?(resources|source)(-plugin)?:.*");

    private final MavenProject project;
    private final MavenSession session;
    private final Recompilation.Output output;

    public IdeRoots(MavenProject project, MavenSession session) {
        this.project = project;
        this.session = session;
        this.output = ReactorModules.output(project);
    }

    /** Puts them into the model. */
    void offer() {
        SessionKind kind = SessionKind.of(session);
        if (kind == SessionKind.ECLIPSE) {
            return;
        }
        if (othersResources().size() == project.getBuild().getResources().size() && !readsResourcesDirectly()) {
            Resource resource = new Resource();
            resource.setDirectory(ResourceFolder.in(output).toString());
            project.getBuild().addResource(resource);
        }
        // In a build, a linter before bind would take these for the user's code.
        if (kind == SessionKind.IMPORT) {
            project.addCompileSourceRoot(
                    output.folder().resolve("generated-sources/nativeports").toString());
            PortSources sources = new PortSources(project);
            sources.addRoots(sources.lastBound());
        }
    }

    /**
     * Takes the resource root out, even if the POM declares it, unless the model is what the session is for. Maven would
     * copy or compare each file in every build, and pack it into a sources jar.
     */
    public void withdraw() {
        if (SessionKind.of(session) != SessionKind.IMPORT) {
            project.getBuild().setResources(othersResources());
        }
    }

    /**
     * Has Eclipse's compiler copy the resources, as it does with all but Java in a source root. It may empty the class folder
     * in a build for which m2e runs no {@code bind}.
     */
    public void addForEclipse() {
        project.addCompileSourceRoot(ResourceFolder.in(output).toString());
    }

    private boolean readsResourcesDirectly() {
        for (String goal : session.getGoals()) {
            if (READS_RESOURCES.matcher(goal).matches()) {
                return true;
            }
        }
        return false;
    }

    private List<Resource> othersResources() {
        File ours = ResourceFolder.in(output).toFile();
        List<Resource> others = new ArrayList<>();
        for (Resource resource : project.getBuild().getResources()) {
            // Maven has made each folder absolute.
            if (resource.getDirectory() == null || !new File(resource.getDirectory()).equals(ours)) {
                others.add(resource);
            }
        }
        return others;
    }
}
