using System;
using System.Collections.Generic;

namespace Muster.Rules
{
    /// <summary>Spare objects, so that a run allocates only when it needs more of them at once than it ever has.</summary>
    sealed class Pool<T>
    {
        readonly Stack<T> spare;
        readonly Func<T> make;

        public Pool(int reserve, Func<T> make)
        {
            this.make = make;
            spare = new Stack<T>(reserve);
            while (spare.Count < reserve) spare.Push(make());
        }

        /// <summary>The object is as its last user left it.</summary>
        public T Take() => spare.Count > 0 ? spare.Pop() : make();

        public void Return(T item) => spare.Push(item);
    }
}
