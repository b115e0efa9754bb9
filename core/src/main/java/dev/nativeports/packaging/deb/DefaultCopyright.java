package dev.nativeports.packaging.deb;

import dev.nativeports.format.spdx.Licences;
import dev.nativeports.format.template.Template;
import dev.nativeports.packaging.spec.PackageSubject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The copyright file of a package that has no template for one. */
final class DefaultCopyright {
    private static final Pattern NOTICE = Pattern.compile("(?m)^[ *#]*+(Copyright.{0,20}[0-9]{4}.{0,200})$");

    private DefaultCopyright() {}

    /** {@code licenses} are the texts that came with the library, which the package has in {@code folder}. */
    static String text(Map<String, String> values, Collection<Path> licenses, String folder) {
        UnaryOperator<String> value = name -> PackageSubject.oneLine(values.getOrDefault(name, ""));
        List<String> lines = new ArrayList<>(
                List.of("This package holds " + value.apply("name") + " " + value.apply("version") + "."));
        if (!value.apply("homepage").isEmpty()) {
            lines.add("Its home is " + value.apply("homepage"));
        }
        lines.add("");
        List<String> notices =
                licenses.stream().flatMap(DefaultCopyright::notices).distinct().toList();
        lines.addAll(
                notices.isEmpty() ? List.of("Copyright (C) the authors of " + value.apply("name") + ".") : notices);
        lines.addAll(List.of("", "License: " + value.apply("license")));
        if (!licenses.isEmpty()) {
            lines.add("The authors' notices and terms are in " + folder + ".");
        }
        Licences.debianCommonTexts(value.apply("license"))
                .forEach(file -> lines.add("On Debian systems, see /usr/share/common-licenses/" + file + "."));
        return String.join("\n", lines) + "\n";
    }

    /** The notice at the top of a GNU licence is for the licence's own text, and so is left out. */
    private static Stream<String> notices(Path license) {
        return NOTICE.matcher(Template.read(license.toString(), license).text())
                .results()
                .map(found -> PackageSubject.oneLine(found.group(1)))
                .filter(notice -> !notice.contains("Free Software Foundation"));
    }
}
