package dev.nativeports.format.spdx;

import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.WordLists;
import dev.nativeports.format.debian.Paragraph;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names the licence of a notice, a licence text or a Debian copyright file, in SPDX's terms. */
public final class Licences {

    private static final Pattern TAG = Pattern.compile("SPDX-License-Identifier:[ \\t]*+([\\w.+() -]*[\\w+)])");
    private static final Pattern GNU = Pattern.compile(
            "gnu (lesser |library |affero )?general public license.{0,90}?version ([23])( 1)?\\b(.{0,60}? any later version)?");
    private static final Pattern COMMON =
            Pattern.compile("(Apache|\\bL?GPL|GNU (?:Lesser )?General Public)[^0-9]{0,20}([0-9](?:[.]1)?)?");

    /** A vendor's agreement quotes the licences of the code that it borrows, and is none of them. */
    private static final Pattern OWN_TERMS = Pattern.compile("end user licen[sc]e agreement|\\beula\\b");

    private static final Pattern RESTRICTIONS = Pattern.compile(OWN_TERMS.pattern()
            + "|(no|not|nor) (to )?reverse engineer|non ?commercial (use|purposes) only|proprietary and confidential"
            + "|may not (be )?(re)?distribute");

    /** How the many variants of the MIT and BSD licences grant their rights. */
    private static final Pattern GRANT =
            Pattern.compile("permission (is (hereby )?granted )?.{0,80}?to (freely )?use.{0,120}? distribute"
                    + "|permission is hereby granted.{0,200}? (re)?distribute|redistribution and use in source and binary"
                    + "|in the public domain");

    private static final String BSD = "redistribution and use in source and binary forms";

    /** Where two match at one place, the earlier wins. */
    private static final List<Phrase> PHRASES = List.of(
            new Phrase("Apache-2.0", "apache license version 2 0"),
            new Phrase("MPL-2.0", "mozilla public license (version|v) 2 0"),
            new Phrase("BSL-1.0", "boost software license version 1 0"),
            new Phrase(
                    "MIT",
                    "permission is hereby granted free of charge to any person obtaining a copy of this software.{0,600}? shall be included"
                            + "|under the terms of the mit license"),
            new Phrase("bzip2-1.0.6", BSD + ".{0,400}? must not be misrepresented"),
            new Phrase("BSD-4-Clause", BSD + ".{0,800}? all advertising materials"),
            new Phrase("BSD-3-Clause", BSD + ".{0,800}? to endorse or promote"),
            new Phrase("BSD-2-Clause", BSD + ".{0,400}? in binary form must reproduce"),
            new Phrase(
                    "ISC",
                    "permission to use copy modify and (or )?distribute this software for any purpose with or without fee is hereby granted provided"),
            new Phrase(
                    "0BSD",
                    "permission to use copy modify and or distribute this software for any purpose with or without fee is hereby granted the"),
            new Phrase("libpng-2.0", "png reference library license version 2"),
            new Phrase(
                    "Zlib",
                    "permission is granted to anyone to use this software for any purpose including commercial applications"),
            new Phrase("Unlicense", "this is free and unencumbered software released into the public domain"),
            new Phrase("CC0-1.0", "cc0 1 0 universal"),
            new Phrase("blessing", "in place of a legal notice here is a blessing"),
            new Phrase(LicenceNames.PUBLIC_DOMAIN, "(has|have) been (put|placed) in(to)? the public domain"));

    private static final List<String> OTHER_FREE =
            WordLists.of("curl FTL X11 Libpng libtiff IJG OpenSSL MPL-1.1 EPL-2.0 PostgreSQL NCSA MIT-0 Python-2.0");

    private Licences() {}

    /** A licence, and a pattern for words that only it has, without punctuation. */
    private record Phrase(String id, String words) {}

    public static Optional<String> ofText(String text) {
        Matcher tag = TAG.matcher(text);
        if (tag.find()) {
            return Optional.of(tag.group(1));
        }
        String words = words(text);
        // The first licence in a file is the work's own; those of borrowed code follow.
        Map<Integer, String> found = new TreeMap<>();
        for (Phrase phrase : PHRASES) {
            Matcher match = Pattern.compile(phrase.words()).matcher(words);
            if (match.find()) {
                found.putIfAbsent(match.start(), phrase.id());
            }
        }
        Matcher gnu = GNU.matcher(words);
        if (gnu.find()) {
            String family = gnu.group(1) == null ? "GPL" : gnu.group(1).startsWith("l") ? "LGPL" : "AGPL";
            found.put(
                    gnu.start(),
                    LicenceNames.gnuId(family, gnu.group(2), gnu.group(3) == null ? "0" : "1", gnu.group(4) != null));
        }
        Matcher terms = OWN_TERMS.matcher(words);
        int end = terms.find() ? terms.start() : words.length();
        return found.entrySet().stream()
                .filter(entry -> entry.getKey() < end)
                .map(Map.Entry::getValue)
                .findFirst();
    }

    /** What a licence's text asks, also where it is a variant that has no name. */
    public static Optional<LicenceKind> kindOfText(String text) {
        String words = words(text);
        Optional<LicenceKind> named =
                ofText(text).map(id -> PackageLicence.of(id).kind());
        // The GNU licences themselves speak of what may not be distributed.
        if (named.filter(LicenceKind::isCopyleft).isEmpty()
                && RESTRICTIONS.matcher(words).find()) {
            return Optional.of(LicenceKind.NOT_FREE);
        }
        return named.or(() -> GRANT.matcher(words).find() ? Optional.of(LicenceKind.PERMISSIVE) : Optional.empty());
    }

    /** A licence with a name of its own is free only if every text in its package's folder shows that. */
    public static LicenceKind kindOfTexts(Machine machine, Path folder) {
        return Io.get("list " + folder, () -> Trees.files(folder)).stream()
                .map(file -> kindOfText(machine.text(file)).orElse(LicenceKind.NOT_FREE))
                .max(Comparator.naturalOrder())
                .orElse(LicenceKind.NOT_FREE);
    }

    /** The licence that a text is, or what it asks if it has no name. */
    public static Optional<PackageLicence> ofPackageText(String text) {
        return kindOfText(text)
                .map(kind -> ofText(text)
                        .map(PackageLicence::of)
                        .filter(named -> named.kind() == kind)
                        .orElse(new PackageLicence(
                                kind == LicenceKind.NOT_FREE ? "proprietary terms" : "permissive terms", false, kind)));
    }

    private static String words(String text) {
        return text.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]++", " ");
    }

    /** The licence of a header by a copyright file: that of the last paragraph that names it, or else of all files. */
    public static Optional<String> ofCopyright(String text, String headerName) {
        if (!text.startsWith("Format")) {
            return ofText(text);
        }
        List<Paragraph> paragraphs = Paragraph.parseLeniently(text);
        Paragraph chosen = null;
        for (Paragraph paragraph : paragraphs) {
            List<String> files = List.of(paragraph.get("Files").split("\\s+", -1));
            if ((files.contains("*") && chosen == null)
                    || files.stream().anyMatch(file -> ("/" + file).endsWith("/" + headerName))) {
                chosen = paragraph;
            }
        }
        String licence = Optional.ofNullable(chosen)
                .or(() -> paragraphs.stream().findFirst())
                .orElse(Paragraph.EMPTY)
                .get("License");
        List<String> words = new ArrayList<>();
        for (String word : licence.lines().findFirst().orElse("").strip().split("[\\s,]+", -1)) {
            Optional<String> id = word.matches("(?i)and|or")
                    ? Optional.of(word.toUpperCase(Locale.ROOT))
                    : LicenceNames.exactId(word)
                            .filter(Licences::isWellKnown)
                            .or(() -> paragraphs.stream()
                                    .map(paragraph -> paragraph.get("License"))
                                    .filter(body -> body.startsWith(word + "\n"))
                                    .flatMap(body -> ofText(body).stream())
                                    .findFirst());
            if (id.isEmpty()) {
                return Optional.empty();
            }
            words.add(id.get());
        }
        return Optional.of(String.join(" ", words));
    }

    /** The files in Debian's common-licenses that an expression, or a licence's name in a POM, refers to. */
    public static List<String> debianCommonTexts(String licence) {
        return COMMON.matcher(licence)
                .results()
                .map(found -> {
                    String family = found.group(1).matches("LGPL|.*Lesser.*") ? "LGPL" : "GPL";
                    return found.group(1).equals("Apache")
                            ? "Apache-2.0"
                            : family + (found.group(2) == null ? "" : "-" + found.group(2));
                })
                .toList();
    }

    /** Whether a copyright file's name for a licence is taken at its word. Any other must be confirmed by its text. */
    private static boolean isWellKnown(String id) {
        return id.matches("[AL]?GPL-[23].*")
                || OTHER_FREE.contains(id)
                || PHRASES.stream().anyMatch(phrase -> phrase.id().equals(id));
    }
}
