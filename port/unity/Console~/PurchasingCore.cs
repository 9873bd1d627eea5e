namespace Muster.PurchasingCore
{
    // The same program as Director.cs, under the name that the first release gave it.
    static class CoreProgram
    {
        static void Main() => Adapter.Serve(new CorePort());
    }
}
