import nativeports.libcctz_dev.cpp.*;

/** Turns a civil time of one zone into an instant, and formats it in another. */
class Job {
    public static void main(String[] args) throws Exception {
        time_zone sydney = new time_zone();
        time_zone york = new time_zone();
        Check.that(Functions.load_time_zone("Australia/Sydney", sydney), "it finds Sydney");
        Check.that(Functions.load_time_zone("America/New_York", york), "it finds New York");
        var instant = Functions.convert(new civil_second(2020, 1, 15, 12, 0, 0), sydney);
        Check.equal("2020-01-14 20:00 -0500", Functions.format("%Y-%m-%d %H:%M %z", instant, york));
    }
}
