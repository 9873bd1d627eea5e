namespace Muster.PurchasingCore
{
    /// <summary>The name under which the first release had a part of the director. New code uses <see cref="Rules.DirectorPort"/>.</summary>
    public sealed class CorePort : Rules.DirectorPort { }
}
