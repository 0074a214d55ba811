function b(l,t,s,e={}){let i=document.createElement(l);t&&(i.className=`bayes-${t}`);for(let[o,a]of Object.entries(e))i.setAttribute(o,a);return s?.append(i),i}function S(l,t){l.textContent!==t&&(t&&l.firstChild?l.firstChild.nodeValue=t:l.textContent=t)}var J=new WeakMap;function z(l,t,s){let e=JSON.stringify(t);J.get(l)!==e&&(J.set(l,e),l.replaceChildren(),s())}var C=l=>`var(--bayes-${l})`;function K(l){let t="http://www.w3.org/2000/svg",s=document.createElementNS(t,"svg");return s.setAttribute("viewBox","-1.6 -1.6 3.2 3.2"),s.setAttribute("aria-hidden","true"),s.appendChild(document.createElementNS(t,"polygon")).setAttribute("points",l.map(([i,o])=>`${i},${-o}`).join(" ")),s}async function Z(l){let t=new DecompressionStream("deflate"),s=t.writable.getWriter();s.write(l),s.close();let e=[],i=t.readable.getReader();for(let d=await i.read();!d.done;d=await i.read())e.push(d.value);let o=new Uint8Array(e.reduce((d,p)=>d+p.length,0)),a=0;for(let d of e)o.set(d,a),a+=d.length;let{buffer:h}=o,r=4+new DataView(h).getUint32(0,!0),c=new TextDecoder().decode(new Uint8Array(h,4,r-4));return JSON.parse(c,(d,p)=>{if(!p?.array)return p;let f=h.slice(r+p.from,r+p.to),u=p.array==="int16"?new Int16Array(f):new Uint8Array(f);for(let x=1;x<u.length;x++)u[x]+=u[x-1];return u})}var B={ArrowLeft:[-1,0],ArrowRight:[1,0],ArrowUp:[0,1],ArrowDown:[0,-1]},V=1.4,at=150,nt=0,_=["pointerdown","pointermove","pointerup","pointercancel"],$=()=>++nt,R=l=>Math.min(1,Math.max(0,l));function X(l,t,s){let{area:e}=l;l.plot?.tool&&(e.tabIndex=0);let i=null,o=0,a=[.5,.5];function h(n){i&&(i.type!==n.type||i.handle!==n.handle)&&r(),i={...n,gesture:i?.gesture??$()},t({...i})}function r(){clearTimeout(o),i&&t({...i,done:!0}),i=l.held=null}function c(n){r(),t({...n,gesture:$(),done:!0})}function d({clientX:n,clientY:m},g=e.getBoundingClientRect()){return[(n-g.left)/g.width,1-(m-g.top)/g.height]}let p=({style:n})=>[Number.parseFloat(n.left)/100,1-Number.parseFloat(n.top)/100];function f(n,[m,g]){let w=[R(m),n.dataset.free==="true"?R(g):p(n)[1]];h({type:"drag",handle:n.dataset.handle,points:[w]}),l.held=n,l.place(n,w)}let u=({target:n})=>n.closest("button"),x=n=>u(n)?.dataset.role==="switch"?null:u(n);e.addEventListener("click",n=>{let{role:m,handle:g}=u(n)?.dataset??{};m==="switch"&&c({type:"drag",handle:g,points:[[0,0]]})}),e.addEventListener("pointerdown",n=>{let m=x(n),g=n.shiftKey&&l.plot?.tool?"pan":l.plot?.tool;if(n.button||!n.isPrimary||!(m||g))return;r();let w=e.getBoundingClientRect(),E=d(n,w),A=m?p(m):E,j=E,F=G=>{if(G.pointerId!==n.pointerId)return;let L=d(G,w);m?f(m,[A[0]+L[0]-E[0],A[1]+L[1]-E[1]]):h(g==="pan"?{type:"pan",points:[E,L]}:g==="paint"?{type:"paint",points:[j,L]}:{type:"drag",handle:"probe",points:[[R(L[0]),R(L[1])]]}),j=L},N=m??e,ot=()=>{N.removeEventListener("pointermove",F),r()};N.setPointerCapture(n.pointerId),N.addEventListener("pointermove",F),N.addEventListener("lostpointercapture",ot,{once:!0}),!m&&g!=="pan"&&F(n)});let T=!1;function M(n){(n.length||T)&&t({type:"hover",points:n}),T=n.length>0}e.addEventListener("pointermove",n=>{l.plot?.tool!=="probe"||n.buttons||i||M(x(n)?[]:[d(n)])}),e.addEventListener("pointerleave",()=>M([])),e.addEventListener("wheel",n=>{if(!(n.ctrlKey||n.metaKey)||!l.plot?.tool)return;n.preventDefault();let m=i?.type==="zoom"?i:{factor:1,points:[d(n)]},g=Math.max(-30,Math.min(30,n.deltaY));h({type:"zoom",points:m.points,factor:(m.factor??1)*Math.exp(-g/150)}),clearTimeout(o),o=setTimeout(r,at)},{passive:!1});let P=[["+","+","Zoom in (or Ctrl and the wheel)",{type:"zoom",points:[[.5,.5]],factor:V}],["-","\u2212","Zoom out",{type:"zoom",points:[[.5,.5]],factor:1/V}],["0","fit","Zoom to fit the classes",{type:"fit"}]],y=b("div","zoom",s?l.root:void 0);for(let[,n,m,g]of P){let w=b("button","",y,{type:"button",title:m,"aria-label":m});w.textContent=n,w.addEventListener("click",()=>c(g))}let v=b("div","brush",e);function k(n,[m,g]){let w=x(n),E=w&&!n.shiftKey?.01:.05,A=([j,F])=>[R(j+E*m),R(F+E*g)];w?f(w,A(p(w))):l.plot?.tool==="paint"?(n.shiftKey&&h({type:"paint",points:[a,A(a)]}),a=A(a),l.place(v,a)):c({type:"pan",points:[A([.5,.5]),[.5,.5]]})}e.dataset.lmSuppressShortcuts="true",e.addEventListener("keydown",n=>{let m=n.ctrlKey||n.metaKey,g=P.find(([w])=>w===n.key.replace("=","+"));if(m&&n.key==="z")c({type:"undo"});else{if(m||!(x(n)||l.plot?.tool))return;if(n.key in B)k(n,B[n.key]);else if(g)c(g[3]);else return}n.preventDefault(),n.stopPropagation()}),e.addEventListener("keyup",({key:n})=>n in B&&r()),e.addEventListener("focusout",({target:n})=>n===l.held&&r())}var rt=16.666666666666668,lt=8,ht=1e4,D=class{constructor(t){this.transmit=t,this.client=Math.random().toString(36).slice(2),this.count=0,this.waiting=[],this.inFlight=new Map,this.wire=1/0,this.limit=2,this.resting=!1}get idle(){return this.waiting.length+this.inFlight.size===0}send(t){this.idle&&(this.wire=1/0);let s=this.waiting.at(-1);s&&!s.done&&s.gesture===t.gesture&&s.type===t.type&&(this.waiting.pop(),t.type==="paint"&&(t.points=[...s.points??[],...t.points??[]].slice(-500))),this.waiting.push(t),this.flush()}acknowledge(t){let s=t?.client===this.client&&this.inFlight.get(t.id);if(!t||!s)return;for(let a of this.inFlight.keys())a<=t.id&&this.inFlight.delete(a);let e=t.milliseconds;this.wire=Math.min(this.wire,Math.max(0,performance.now()-s-e));let i=e<25?4:e<60?1:0,o=Math.floor(this.wire/Math.max(2*e,rt));t.id>1&&(this.limit=Math.min(lt,1+i+o)),this.flush()}rest(){this.resting||(this.resting=!0,requestAnimationFrame(()=>{this.resting=!1,this.flush()}))}flush(){let t=performance.now();for(let[s,e]of this.inFlight)t-e>ht&&this.inFlight.delete(s);for(;this.waiting.length&&(this.inFlight.size<this.limit||this.waiting.at(-1)?.done);){if(this.resting&&this.waiting.length===1&&!this.waiting[0].done)return;this.rest(),this.inFlight.set(++this.count,t),this.transmit({...this.waiting.shift(),client:this.client,id:this.count})}}};var Q=13,W=class{constructor(t){this.context=t.getContext("2d"),this.scratch=document.createElement("canvas").getContext("2d"),this.area={left:0,top:0,width:0,height:0},this.size=[0,0],this.frame=""}x(t){return this.area.left+t*this.area.width}y(t){return this.area.top+(1-t)*this.area.height}paint(t,s){let{context:e,area:i}=this,[o,a]=this.size.map(u=>Math.round(u*devicePixelRatio));if(!o||!a)return;(e.canvas.width!==o||e.canvas.height!==a)&&Object.assign(e.canvas,{width:o,height:a});let h=JSON.stringify([t.x,t.y,i,o,a,s.palette,s.font,s.em]),r=h!==this.frame;this.frame=h,e.resetTransform(),r&&e.clearRect(0,0,o,a),e.scale(devicePixelRatio,devicePixelRatio),e.lineJoin="round",e.textBaseline="middle",e.save(),e.beginPath();let[c,d,p,f]=[i.left,i.top,i.width,i.height].map(u=>Math.round(u*devicePixelRatio)/devicePixelRatio);e.rect(c,d,p,f),e.clip(),e.clearRect(c,d,p,f);for(let u of t.marks)e.globalAlpha=1,e.setLineDash([]),u.kind==="field"?this.field(u,s):u.kind==="path"?this.path(u,s):u.kind==="dots"?this.dots(u,s):this.text(u,s);e.restore(),r&&this.axes(t,s)}axes(t,{palette:s,em:e,font:i}){let{context:o,area:a}=this;o.font=`${.9*e}px ${i}`;let h=this.y(0);o.lineWidth=1,o.strokeStyle=s.faint,o.fillStyle=s.muted,o.strokeRect(a.left-.5,a.top-.5,a.width+1,a.height+1),o.textAlign="center";let r=-1/0;for(let[d,p]of t.x.ticks){let f=o.measureText(p).width/2,u=Math.min(this.x(d),this.size[0]-f);o.fillRect(this.x(d)-.5,h,1,.3*e),!(u-f<r)&&(o.fillText(p,u,h+e),r=u+f+.4*e)}o.fillText(t.x.label,this.x(.5),h+2.1*e,a.width),o.textAlign="right";let c=a.left-(t.y.label?1.6:.5)*e;r=1/0;for(let[d,p]of t.y.ticks)Math.abs(this.y(d)-r)<.9*e||(r=this.y(d),o.fillRect(a.left-.3*e,r-.5,.3*e,1),o.fillText(p,a.left-.5*e,r,c));o.textAlign="center",o.rotate(-Math.PI/2),o.fillText(t.y.label,-this.y(.5),.55*e,a.height)}field({width:t,colours:s,index:e,opacity:i},{palette:o}){let{scratch:a,area:h}=this,r=i.length/t,c=new ImageData(t,r),d=new Uint32Array(c.data.buffer),p=s.map(f=>{let u=Number.parseInt(o[f].slice(1),16);return u>>16|u&65280|(u&255)<<16});for(let f=0;f<d.length;f++)d[f]=p[e[f]]|i[f]<<24;(a.canvas.width!==t||a.canvas.height!==r)&&Object.assign(a.canvas,{width:t,height:r}),a.putImageData(c,0,0),this.context.drawImage(a.canvas,h.left,h.top,h.width,h.height)}path({xy:t,colour:s,width:e,dashed:i,opacity:o,fill:a},{palette:h,em:r}){let{context:c}=this,d=t.length/2,p=r/Q;c.beginPath();for(let f=0;f<d;f++){if(t[f]===-32768)continue;let u=f===0||t[f-1]===-32768?"moveTo":"lineTo";c[u](this.x(t[f]/8192),this.y(t[d+f]/8192))}c.fillStyle=c.strokeStyle=h[s],c.globalAlpha=a,a&&c.fill(),e&&(c.globalAlpha=o,c.lineWidth=e*p,i&&c.setLineDash([7*p,4*p]),c.stroke())}dots({xy:t,colour:s,shape:e,size:i,opacity:o},{palette:a,shapes:h,em:r}){let{context:c}=this,d=t.length/2,p=i/2*(r/Q);c.fillStyle=a[s],c.strokeStyle=a.paper,c.lineWidth=p/2.5,c.globalAlpha=o;for(let f=0;f<d;f++){let[u,x]=[this.x(t[f]/8192),this.y(t[d+f]/8192)];c.beginPath();for(let[T,M]of h[e])c.lineTo(u+p*T,x-p*M);c.closePath(),o===1&&c.stroke(),c.fill()}}text({at:t,text:s,colour:e,align:i},{palette:o,em:a,font:h}){this.context.font=`${.9*a}px ${h}`,this.context.textAlign=i,this.context.fillStyle=o[e],this.context.fillText(s,this.x(t[0]),this.y(t[1]))}};var q=class{constructor(t){this.root=b("div","panel",t,{role:"group"}),this.title=b("div","title",this.root),this.legend=b("div","legend",this.root),this.body=b("div","body",this.root),this.note=b("div","note",this.body)}showHeading({name:t,title:s,legend:e,note:i},{shapes:o}){z(this.title,s,()=>{b("span","",this.title).textContent=this.title.title=this.root.ariaLabel=s,this.title.style.setProperty("--letters",String(s.length)),this.root.dataset.panel=t}),S(this.note,i),z(this.legend,e,()=>{for(let{text:a,colour:h,symbol:r}of e){let c=b("span","key",this.legend),d=b("span",r in o?"marker":`swatch-${r}`,c);d.style.color=C(h),r in o&&d.append(K(o[r])),c.append(a)}})}close(){}},O=class extends q{constructor(t){super(t),this.canvas=b("canvas","canvas",this.body,{role:"img"}),this.area=b("div","area",this.body),this.area.append(this.note),this.painter=new W(this.canvas),this.handles=new Map,this.held=null,this.plot=null,this.repaint=()=>{},this.sizes=new ResizeObserver(()=>{let{offsetLeft:s,offsetTop:e,offsetWidth:i,offsetHeight:o}=this.area;this.painter.area={left:s,top:e,width:i,height:o},this.painter.size=[this.body.offsetWidth,this.body.offsetHeight],this.repaint()}),this.sizes.observe(this.area)}show(t,s){this.plot?.title!==t.title&&(this.canvas.ariaLabel=t.title),this.plot?.tool!==t.tool&&(this.area.dataset.tool=t.tool),this.plot?.gutter!==t.gutter&&(this.area.style.left=`${t.gutter}em`),this.plot||this.body.classList.add(t.short?"bayes-short":"bayes-tall"),this.plot=t,this.showHeading(t,s),this.showHandles(t.handles,s),this.repaint=()=>this.painter.paint(t,s),this.repaint()}showHandles(t,{shapes:s}){for(let[e,i]of this.handles)i===this.held||t.some(o=>o.name===e)||(i.remove(),this.handles.delete(e));t.forEach(({name:e,label:i,role:o,at:a,colour:h,shape:r,free:c},d)=>{let p=this.handles.get(e);p||(p=b("button","handle",void 0,{type:"button","data-handle":e}),this.area.insertBefore(p,this.handles.get(t[d-1]?.name)?.nextSibling??this.note),this.handles.set(e,p));let f=p;z(f,[i,h,r,c],()=>{f.title=i,f.ariaLabel=o==="switch"?i:`${i}: drag, or use the arrow keys`,f.style.color=C(h),Object.assign(f.dataset,{role:o,shape:r,free:c}),f.append(K(s[r]))}),f!==this.held?this.place(f,a):c||(f.style.top=`${100*(1-a[1])}%`)})}place(t,[s,e]){t.toggleAttribute("hidden",Math.max(Math.abs(s-.5),Math.abs(e-.5))>.505),t.style.left=`${100*s}%`,t.style.top=`${100*(1-e)}%`}close(){this.sizes.disconnect()}},I=class extends q{constructor(t){super(t),this.root.classList.add("bayes-tabular");let s=b("div","scroller",void 0,{tabindex:"0"});this.body.prepend(s),this.table=b("table","table",s)}show(t,s){let{header:e,rows:i}=t;this.showHeading(t,s),z(this.table,[e,i.length],()=>{this.table.classList.toggle("bayes-dense",e.length>7),this.table.classList.toggle("bayes-sparse",e.length<5);let o=this.table.createTHead().insertRow();for(let h of e)b(h?"th":"td","",o).textContent=h;let a=this.table.createTBody();for(let h of i){let r=a.insertRow();for(let c of h.keys())b(c?"td":"th","",r)}}),i.forEach((o,a)=>{o.forEach(({text:h,colour:r,share:c},d)=>{let p=this.table.rows[a+1].cells[d];S(p,h),p.style.cssText=`--colour: ${C(r)}; --share: ${100*c}%`})})}};var tt=`.bayes-picture {
  container: bayes / inline-size;
  position: relative;
  box-sizing: border-box;
  width: 100%;
  max-width: 92em;
  padding: 0.4em 0.5em 0;
  font: 13px / 1.35 var(--jp-ui-font-family, system-ui, sans-serif);
  font-variant-numeric: tabular-nums;
  color: var(--jp-ui-font-color1, #222);
  background: var(--jp-layout-color0, #fff);
}
.bayes-large {
  font-size: 19px;
}
/* In Jupyter the picture and its controls fit the screen. Other hosts size a frame to its content. */
.jp-OutputArea .bayes-large {
  font-size: clamp(16px, min(2.4vh, 1.6vw), 24px);
}
.jp-OutputArea .bayes-grid[data-columns="2"] {
  max-width: max(46em, 2.44 * (100vh - 130px - 14em));
}
.bayes-picture [hidden],
.bayes-headline:empty,
.bayes-notes:empty,
.bayes-note:empty,
.bayes-error:empty {
  display: none;
}
.bayes-headline {
  margin-bottom: 0.4em;
  font-size: 1.2em;
  font-weight: 600;
}

.bayes-top {
  display: flex;
  flex-wrap: wrap;
  gap: 0.3em 2em;
  align-items: center;
  contain: layout;
}
.bayes-readout {
  display: flex;
  gap: 0.7em;
  align-items: end;
  white-space: nowrap;
}
.bayes-part {
  display: flex;
  gap: inherit;
  align-items: end;
}
.bayes-term {
  display: flex;
  flex-direction: column;
  min-width: 7.6em;
}
.bayes-label,
.bayes-scale,
.bayes-notes,
.bayes-legend,
.bayes-note {
  color: var(--bayes-muted);
}
.bayes-number,
.bayes-sign {
  font-size: 1.9em;
  line-height: 1.15;
}
.bayes-number {
  font-weight: 700;
}
.bayes-gauge {
  flex: 1 1 16em;
  min-width: 0;
  padding-top: 0.7em;
}
/* Ranges have no bar. */
.bayes-gauge:has(.bayes-scale:empty) {
  display: none;
}
.bayes-bar {
  contain: strict;
  display: flex;
  height: 1.3em;
  overflow: hidden;
  border-radius: 3px;
  background: var(--bayes-wash);
}
.bayes-bar span {
  flex: none;
}
.bayes-scale {
  overflow: hidden;
  font-size: 0.9em;
  text-align: right;
  white-space: nowrap;
}
.bayes-notes {
  margin-top: 0.2em;
  white-space: pre-line;
}

.bayes-stage {
  position: relative;
  margin-top: 0.7em;
}
.bayes-grid {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: 0.5em 1.2em;
}
.bayes-grid[data-columns="1"] {
  grid-template-columns: minmax(0, 50em);
}
.bayes-column {
  display: flex;
  flex-direction: column;
}
.bayes-tabular {
  flex-grow: 0;
  margin-bottom: 1em;
}
.bayes-tabular .bayes-legend:empty {
  display: none;
}
.bayes-panel {
  position: relative;
  display: flex;
  flex: 1 1 auto;
  flex-direction: column;
}
/* A long title shrinks before it is cut. It never wraps, or a drag that changes it would move the plot. */
.bayes-title {
  container-type: inline-size;
  line-height: 1.46em;
}
.bayes-title span {
  display: block;
  overflow: hidden;
  font-size: clamp(0.72em, 175cqi / var(--letters), 1.08em);
  line-height: inherit;
  font-weight: 600;
  text-overflow: ellipsis;
  white-space: nowrap;
}
.bayes-legend {
  display: flex;
  flex-wrap: wrap;
  gap: 0 0.9em;
  min-height: 1.35em;
}
.bayes-key {
  display: inline-flex;
  gap: 0.3em;
  align-items: center;
  white-space: nowrap;
}
.bayes-marker svg {
  display: block;
  width: 1.1em;
  height: 1.1em;
  fill: currentColor;
}
.bayes-swatch-line,
.bayes-swatch-dashes {
  width: 1.3em;
  border-top: 0.17em solid;
}
.bayes-swatch-dashes {
  border-top-style: dashed;
}
.bayes-swatch-area {
  width: 0.9em;
  height: 0.9em;
  background: currentColor;
  opacity: 0.6;
}
.bayes-swatch-ramp {
  width: 6em;
  height: 0.8em;
  border: 1px solid var(--bayes-faint);
  background: linear-gradient(to right, transparent, currentColor);
}

.bayes-body {
  position: relative;
}
.bayes-tall,
.bayes-short {
  flex: 1 1 auto;
  width: 100%;
  contain: size layout style;
}
.bayes-tall {
  aspect-ratio: 1.22;
}
.bayes-short {
  aspect-ratio: 2.75;
  min-height: 9em;
}
.bayes-canvas {
  position: absolute;
  width: 100%;
  height: 100%;
}
.bayes-area {
  position: absolute;
  inset: 0.5em 0.5em 2.8em;
  user-select: none;
  touch-action: pan-y pinch-zoom;
}
.bayes-area[data-tool="pan"] {
  cursor: move;
}
.bayes-area[data-tool="probe"] {
  cursor: crosshair;
}
.bayes-area[data-tool="paint"] {
  cursor: cell;
  touch-action: none;
}
.bayes-area .bayes-note {
  position: absolute;
  top: 0.3em;
  left: 0.3em;
  margin-right: 0.3em;
  padding: 0.1em 0.4em;
  border-radius: 3px;
  background: var(--bayes-paper);
  pointer-events: none;
}
.bayes-brush {
  position: absolute;
  top: 50%;
  left: 50%;
  display: none;
  width: 12%;
  aspect-ratio: 1;
  border: 2px solid;
  border-radius: 50%;
  translate: -50% -50%;
  pointer-events: none;
}
.bayes-area[data-tool="paint"]:focus-visible .bayes-brush {
  display: block;
}

.bayes-area .bayes-handle {
  position: absolute;
  z-index: 2;
  width: 2em;
  height: 2em;
  padding: 0.1em;
  border: 0;
  border-radius: 50%;
  font: inherit;
  background: none;
  cursor: grab;
  translate: -50% -50%;
  touch-action: none;
  will-change: transform; /* a layer of its own, so that moving it repaints nothing */
}
.bayes-area .bayes-handle[data-free="false"] {
  cursor: ew-resize;
}
.bayes-area .bayes-handle[data-role="switch"] {
  cursor: pointer;
}
.bayes-area .bayes-handle:hover,
.bayes-area .bayes-handle:active {
  background: color-mix(in srgb, currentColor 25%, transparent);
}
.bayes-handle svg {
  display: block;
  fill: currentColor;
  stroke: var(--bayes-paper);
  stroke-width: 0.5;
  stroke-linejoin: round;
  paint-order: stroke;
  pointer-events: none;
}
.bayes-area .bayes-handle:is([data-shape="ring"], [data-shape="grip"]) {
  z-index: 1;
}
.bayes-handle:is([data-shape="ring"], [data-shape="grip"]) svg {
  fill: var(--bayes-paper);
  stroke: currentColor;
  stroke-width: 0.55;
}
.bayes-picture :focus-visible {
  outline: 2px solid var(--jp-brand-color1, #1976d2);
}

.bayes-zoom {
  position: absolute;
  right: 0.5em;
  bottom: 0;
  display: flex;
  gap: 2px;
}

.bayes-zoom button,
.bayes-code button {
  min-width: 2em;
  padding: 0 0.4em;
  border: 0;
  border-radius: 3px;
  font: inherit;
  line-height: 1.3;
  color: var(--bayes-muted);
  background: var(--bayes-wash);
  cursor: pointer;
}

.bayes-scroller {
  margin: 0.3em 0 0.5em;
  overflow-x: auto;
}
.bayes-sparse tbody td {
  width: 22%;
}
.bayes-table {
  width: 100%;
  border-collapse: collapse;
  font: inherit;
  color: inherit;
}
.bayes-table :is(th, td) {
  padding: 0.35em 0.5em;
  border-bottom: 1px solid var(--bayes-wash);
  text-align: right;
}
.bayes-table td {
  white-space: nowrap;
}
.bayes-table th:first-child {
  font-weight: 400;
  text-align: left;
}
.bayes-table thead th {
  font-weight: 400;
  color: var(--bayes-muted);
}
.bayes-table tbody td {
  background: linear-gradient(
    to right,
    color-mix(in srgb, var(--colour) 35%, transparent) var(--share),
    transparent 0
  );
}
.bayes-table tbody th {
  box-shadow: inset 0.25em 0 var(--colour);
}
.bayes-dense {
  font-size: 0.85em;
}
.bayes-dense :is(th, td) {
  padding: 0.3em 0.2em 0.3em 0.45em;
}

.bayes-error,
.bayes-code {
  position: absolute;
  z-index: 3;
  padding: 0.7em 1em;
  border: 1px solid var(--bayes-faint);
  border-radius: 4px;
  background: var(--bayes-paper);
  box-shadow: 0 2px 10px #0004;
}
.bayes-error {
  inset: 3.2em 10% auto;
  border-left: 0.35em solid #d32f2f;
  white-space: pre-wrap;
  overflow-wrap: anywhere;
  pointer-events: none;
}
.bayes-code {
  inset: auto 5% 0.5em;
  display: grid;
  grid-template: auto 1fr / 1fr auto;
  gap: 0.5em;
  height: min(22em, 80%);
}
.bayes-code textarea {
  grid-column: 1 / -1;
  border: 0;
  font: 0.95em / 1.4 var(--jp-code-font-family, monospace);
  color: inherit;
  background: var(--bayes-wash);
  resize: none;
}

@container bayes (min-width: 56em) {
  .bayes-grid[data-columns="3"] {
    grid-template-columns: repeat(3, minmax(0, 1fr));
  }
  .bayes-grid[data-columns="3"] .bayes-tall {
    aspect-ratio: 1;
  }
}
@container bayes (min-width: 48em) {
  .bayes-large .bayes-grid[data-columns="3"] {
    grid-template-columns: repeat(3, minmax(0, 1fr));
  }
  .bayes-large .bayes-grid[data-columns="3"] .bayes-tall {
    aspect-ratio: 1.3;
  }
}
@container bayes (max-width: 44em) {
  .bayes-grid {
    grid-template-columns: minmax(0, 1fr);
  }
  .bayes-readout {
    flex: 1 1 100%;
    flex-wrap: wrap;
    gap: 0.3em 0.6em;
  }
  .bayes-term {
    min-width: 0;
  }
  .bayes-number,
  .bayes-sign {
    font-size: 1.35em;
  }
  .bayes-title span {
    font-size: 1.08em;
    white-space: normal;
  }
}

@container bayes (max-width: 28em) {
  .bayes-readout,
  .bayes-title,
  .bayes-legend,
  .bayes-table {
    font-size: 0.88em;
  }
  .bayes-tall {
    aspect-ratio: 1.05;
  }
}

/* The ipywidgets controls around the picture. */
.bayes-explorer .bayes-row {
  flex-flow: row wrap;
  gap: 2px 14px;
  align-items: center;
  max-width: 1196px;
}
.bayes-explorer .bayes-row > * {
  max-width: calc(100% - 4px);
}
.bayes-explorer .bayes-row :is(.widget-button, .widget-toggle-button, .widget-checkbox, .widget-dropdown) {
  width: auto;
}
.bayes-explorer .bayes-row .widget-label {
  width: auto;
  max-width: 55%;
}
.bayes-explorer .bayes-row .widget-checkbox .widget-label:empty {
  display: none;
}
.bayes-explorer .bayes-row .widget-dropdown select {
  width: auto;
  flex: 1 1 auto;
}
.bayes-explorer .bayes-row .widget-slider {
  width: auto;
}
.bayes-explorer .bayes-row .widget-slider .slider-container {
  flex: 0 1 13em;
  width: 13em;
  min-width: 2.5em;
}
.bayes-explorer .bayes-row {
  padding-left: 0.4em;
}
.bayes-explorer .bayes-row .widget-readout {
  flex: none;
  width: auto;
  min-width: 3.9em;
}
.bayes-explorer .bayes-bar-row {
  gap: 2px;
}
.bayes-explorer .bayes-row .bayes-tab {
  background: none;
  box-shadow: none;
}
.bayes-explorer .bayes-row .bayes-tab.mod-active {
  font-weight: 600;
  color: inherit;
  background: var(--jp-layout-color2);
}
.bayes-explorer .bayes-row .bayes-push {
  margin-left: auto;
}
.bayes-large-controls {
  --jp-widgets-font-size: 18px;
  --jp-widgets-inline-height: 36px;
  font-size: 18px;
}
`;var U=class{constructor(t,s,e){this.theme=s,this.onPlots=e,this.root=b("div","picture",t),b("style","",this.root).textContent=tt,this.title=b("div","headline",this.root);let i=b("div","top",this.root);this.readout=b("div","readout",i,{role:"status"});let o=b("div","gauge",i);this.bar=b("div","bar",o),this.scale=b("div","scale",o),this.notes=b("div","notes",this.root);let a=b("div","stage",this.root);this.grid=b("div","grid",a),this.error=b("div","error",a,{role:"alert"}),this.views=[],this.frame=null,this.look={palette:s.light,shapes:s.shapes,font:"sans-serif",em:13};let h=()=>{this.readLook(),this.frame&&this.show(this.frame)};this.themes=new MutationObserver(h),this.themes.observe(document.body,{attributeFilter:["data-jp-theme-name","data-theme","class"]}),this.sizes=new ResizeObserver(()=>requestAnimationFrame(h)),this.sizes.observe(this.root),this.readLook()}readLook(){let{color:t,fontFamily:s,fontSize:e}=getComputedStyle(this.root),o=Number(t.match(/[\d.]+/g)?.[1])>140?this.theme.dark:this.theme.light;for(let[h,r]of Object.entries(o))this.root.style.setProperty(`--bayes-${h}`,r);let a=Number.parseFloat(e)||13;this.look={palette:o,shapes:this.theme.shapes,font:s||"sans-serif",em:a}}show(t){t.large!==(this.frame?.large??!1)&&(this.root.classList.toggle("bayes-large",t.large),this.readLook()),t.draft!==this.frame?.draft&&(this.root.dataset.draft=String(t.draft),this.readout.ariaBusy=String(t.draft)),this.frame=t,S(this.title,t.title),S(this.error,t.error),this.showReadout(t.readout);let s=t.columns.map(i=>i.map(o=>[o.name,o.kind==="plot"&&[o.short,!o.tool]])),e=this.views;z(this.grid,s,()=>this.layOut(t)),t.columns.flat().forEach((i,o)=>{let a=this.views[o];i.kind==="plot"&&a instanceof O?a.show(i,this.look):i.kind==="table"&&a instanceof I&&a.show(i,this.look)}),this.views!==e&&this.onPlots?.(this.views.filter(i=>i instanceof O))}layOut({columns:t}){for(let e of this.views)e.close();let s=t.flat().every(({kind:e})=>e==="plot");this.grid.dataset.columns=String(t.length===3&&!s?2:t.length),this.views=t.flatMap(e=>{let i=b("div","column",this.grid);return e.map(({kind:o})=>o==="plot"?new O(i):new I(i))})}showReadout({terms:t,scale:s,notes:e}){let i=t.map(({sign:a,label:h,colour:r})=>[a,h,r]);z(this.readout,i,()=>{this.bar.replaceChildren();for(let{sign:a,label:h,colour:r}of t){let c=b("span","part",this.readout);a&&(b("span","sign",c).textContent=` ${a} `);let d=b("span","term",c);b("span","label",d).textContent=`${h} `,b("span","number",d).style.color=C(r),b("span","",this.bar).style.background=C(r)}});let o=this.readout.querySelectorAll(".bayes-number");t.forEach(({text:a,share:h},r)=>{S(o[r],a),this.bar.children[r].style.width=`${100*h}%`}),S(this.scale,s),S(this.notes,e.join(`
`))}close(){this.themes.disconnect(),this.sizes.disconnect();for(let t of this.views)t.close();this.root.remove()}};function et(l,t,s){let e;function i({type:o,target:a,buttons:h}){if((!h||o==="pointerdown")&&(e?.(),e=void 0),o!=="pointerdown"||!(a instanceof Element))return;let c=[...a.closest(".widget-slider")?.classList??[]].find(p=>p.startsWith(`${l}-`)),d=a.closest(".noUi-target")?.noUiSlider;c&&d&&(e=dt(d,c,t))}for(let o of _)window.addEventListener(o,i,{capture:!0,signal:s})}function dt(l,t,s){let e={type:"slide",handle:t,gesture:$()};return l.on("slide.bayes",(i,o,[a])=>{a!==e.position&&s({...Object.assign(e,{position:a})})}),()=>{l.off("slide.bayes"),e.position!==void 0&&s({...e,done:!0})}}function st(l,t){let s=()=>{for(let i of l.querySelectorAll("[role=slider]:not([aria-label])"))i.ariaLabel=i.closest(".widget-slider")?.querySelector("label")?.textContent||null},e=new MutationObserver(s);e.observe(l,{childList:!0,subtree:!0}),t.addEventListener("abort",()=>e.disconnect()),s()}var it=110,pt="The kernel has stopped, so this picture cannot change. Run its cell again.";async function ft(l,t){l.querySelector(".bayes-code")?.remove();let s=b("div","code",l,{"data-lm-suppress-shortcuts":"true"}),e=b("span","",s,{role:"status"}),i=b("button","",s,{type:"button"});i.textContent="Close",i.addEventListener("click",()=>s.remove());let o=b("textarea","",s,{readonly:"","aria-label":"Python that rebuilds this state"});o.value=t;try{await navigator.clipboard.writeText(t),e.textContent="Copied to the clipboard"}catch{e.textContent="Press Ctrl+C to copy",o.select()}}function bt({model:l,el:t}){let s=new D(y=>{try{l.send(y)}catch{e.frame&&e.show({...e.frame,draft:!1,error:pt})}}),e=new U(t,l.get("theme"),y=>{let v=y.find(k=>k.plot?.tool);for(let k of y)X(k,n=>s.send(n),k===v)}),i=new AbortController,o=!1,a=-1/0,h=0,r=null,[c,d]=[0,0],p=[];function f(y){clearTimeout(h),h=setTimeout(()=>{let v=o||e.views.some(k=>"held"in k&&k.held);e.frame?.draft&&s.idle&&!v&&s.send({type:"settle"})},y)}async function u(){let y=++c,v=await Z(l.get("frame"));s.acknowledge(v.receipt),!(y<d)&&(d=y,p.push(v)===1&&requestAnimationFrame(x),p.splice(0,p.length-3))}function x(){let y=p.shift();if(!y||i.signal.aborted)return;p.length&&requestAnimationFrame(x),e.show(y),r||(r=t.closest(".bayes-explorer"),r&&st(r,i.signal)),r?.classList.toggle("bayes-large-controls",y.large);let v=performance.now()-a<2*it;y.draft&&f(v||y.filling?0:it)}let T=({code:y})=>y&&ft(e.root,y);function M({buttons:y}){o&&!y&&(a=performance.now(),f(0)),o=y>0}let{signal:P}=i;et(String(l.get("marker")),y=>s.send(y),P);for(let y of _)window.addEventListener(y,M,{capture:!0,signal:P});return l.on("change:frame",u),l.on("msg:custom",T),u(),s.send({type:"hello"}),()=>{i.abort(),clearTimeout(h),l.off("change:frame",u),l.off("msg:custom",T),e.close()}}var $t={render:bt};export{U as Picture,Z as decode,$t as default};
