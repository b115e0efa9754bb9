package dev.nativeports.model;

import java.util.List;

/**
 * How to recognise an install of the library.
 *
 * @param header the header that marks an install, relative to an include folder
 * @param libraries library names without prefix or suffix
 */
public record ProbeSpec(String header, List<String> libraries, List<String> pkgConfig) {}
