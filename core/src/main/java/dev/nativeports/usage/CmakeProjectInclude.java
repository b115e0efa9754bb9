package dev.nativeports.usage;

import dev.nativeports.format.template.Template;
import java.util.stream.Collectors;

/** {@code nativeports.cmake}, which makes {@code find_package} in an unmodified CMake project find the ports. */
final class CmakeProjectInclude {
    private static final Template PREAMBLE = Template.resource(CmakeProjectInclude.class, "project-include.cmake");
    /** The file of functions that every port's file includes. */
    static final String SUPPORT = "nativeports-support.cmake";

    private final StringBuilder ports = new StringBuilder();

    void found(NativeNames names) {
        add(names, "ON \"\"");
        ports.append("include(\"${CMAKE_CURRENT_LIST_DIR}/ports/" + names.port() + ".cmake\")\n");
    }

    void disabled(NativeNames names, String reason) {
        add(names, "OFF " + CmakeText.quote("nativeports disabled " + names.port() + ": " + reason));
    }

    private void add(NativeNames names, String state) {
        ports.append('\n');
        for (String config : names.configs()) {
            String spellings =
                    names.packages().stream().filter(config::equalsIgnoreCase).collect(Collectors.joining(" "));
            ports.append("_nativeports_redirect(\"${CMAKE_CURRENT_LIST_DIR}\" " + config + " " + spellings + ")\n");
        }
        names.switches().forEach(name -> ports.append("_nativeports_switch(" + name + " " + state + ")\n"));
    }

    static String support() {
        return CmakeText.GENERATED
                + Template.resource(CmakeProjectInclude.class, "support.cmake").text();
    }

    String render() {
        return CmakeText.GENERATED + PREAMBLE.text() + ports + "\ncmake_policy(POP)\n";
    }
}
