namespace Muster.PurchasingCore
{
    // The sample, as a program for `muster conform --suite reports`.
    static class CoreProgram
    {
        static void Main() => Adapter.Serve(new CorePort());
    }
}
