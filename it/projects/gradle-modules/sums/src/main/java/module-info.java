module shop.sums {
    requires transitive org.bytedeco.javacpp;

    exports nativeports.sums;
}
