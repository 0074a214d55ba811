function f(h,t,s,e={}){let o=document.createElement(h);t&&(o.className=`bayes-${t}`);for(let[i,a]of Object.entries(e))o.setAttribute(i,a);return s?.append(o),o}function z(h,t){h.textContent!==t&&(t&&h.firstChild?h.firstChild.nodeValue=t:h.textContent=t)}var U=new WeakMap;function A(h,t,s){let e=JSON.stringify(t);U.get(h)!==e&&(U.set(h,e),h.replaceChildren(),s())}var T=h=>`var(--bayes-${h})`;function q(h){let t="http://www.w3.org/2000/svg",s=document.createElementNS(t,"svg");return s.setAttribute("viewBox","-1.6 -1.6 3.2 3.2"),s.setAttribute("aria-hidden","true"),s.appendChild(document.createElementNS(t,"polygon")).setAttribute("points",h.map(([o,i])=>`${o},${-i}`).join(" ")),s}async function Z(h){let t=new DecompressionStream("deflate"),s=t.writable.getWriter();s.write(h),s.close();let e=[],o=t.readable.getReader();for(let b=await o.read();!b.done;b=await o.read())e.push(b.value);let i=new Uint8Array(e.reduce((b,p)=>b+p.length,0)),a=0;for(let b of e)i.set(b,a),a+=b.length;let{buffer:l}=i,r=4+new DataView(l).getUint32(0,!0),c=new TextDecoder().decode(new Uint8Array(l,4,r-4));return JSON.parse(c,(b,p)=>{if(!p?.array)return p;let d=l.slice(r+p.from,r+p.to),u=p.array==="int16"?new Int16Array(d):new Uint8Array(d);for(let x=1;x<u.length;x++)u[x]+=u[x-1];return u})}var K={ArrowLeft:[-1,0],ArrowRight:[1,0],ArrowUp:[0,1],ArrowDown:[0,-1]},J=1.4,st=150,G=0,R=h=>Math.min(1,Math.max(0,h));function V(h,t,s){let{area:e}=h;h.plot?.tool&&(e.tabIndex=0);let o=null,i=0,a=[.5,.5];function l(n){o&&(o.type!==n.type||o.handle!==n.handle)&&r(),o={...n,gesture:o?.gesture??++G},t({...o})}function r(){clearTimeout(i),o&&t({...o,done:!0}),o=h.held=null}function c(n){r(),t({...n,gesture:++G,done:!0})}function b({clientX:n,clientY:m},g=e.getBoundingClientRect()){return[(n-g.left)/g.width,1-(m-g.top)/g.height]}let p=({style:n})=>[Number.parseFloat(n.left)/100,1-Number.parseFloat(n.top)/100];function d(n,[m,g]){let w=[R(m),n.dataset.free==="true"?R(g):p(n)[1]];l({type:"drag",handle:n.dataset.handle,points:[w]}),h.held=n,h.place(n,w)}let u=({target:n})=>n.closest("button"),x=n=>u(n)?.dataset.role==="switch"?null:u(n);e.addEventListener("click",n=>{let{role:m,handle:g}=u(n)?.dataset??{};m==="switch"&&c({type:"drag",handle:g,points:[[0,0]]})}),e.addEventListener("pointerdown",n=>{let m=x(n),g=n.shiftKey&&h.plot?.tool?"pan":h.plot?.tool;if(n.button||!n.isPrimary||!(m||g))return;r();let w=e.getBoundingClientRect(),S=b(n,w),L=m?p(m):S,j=S,F=B=>{if(B.pointerId!==n.pointerId)return;let C=b(B,w);m?d(m,[L[0]+C[0]-S[0],L[1]+C[1]-S[1]]):l(g==="pan"?{type:"pan",points:[S,C]}:g==="paint"?{type:"paint",points:[j,C]}:{type:"drag",handle:"probe",points:[[R(C[0]),R(C[1])]]}),j=C},$=m??e,et=()=>{$.removeEventListener("pointermove",F),r()};$.setPointerCapture(n.pointerId),$.addEventListener("pointermove",F),$.addEventListener("lostpointercapture",et,{once:!0}),!m&&g!=="pan"&&F(n)});let E=!1;function M(n){(n.length||E)&&t({type:"hover",points:n}),E=n.length>0}e.addEventListener("pointermove",n=>{h.plot?.tool!=="probe"||n.buttons||o||M(x(n)?[]:[b(n)])}),e.addEventListener("pointerleave",()=>M([])),e.addEventListener("wheel",n=>{if(!(n.ctrlKey||n.metaKey)||!h.plot?.tool)return;n.preventDefault();let m=o?.type==="zoom"?o:{factor:1,points:[b(n)]},g=Math.max(-30,Math.min(30,n.deltaY));l({type:"zoom",points:m.points,factor:(m.factor??1)*Math.exp(-g/150)}),clearTimeout(i),i=setTimeout(r,st)},{passive:!1});let y=[["+","+","Zoom in (or Ctrl and the wheel)",{type:"zoom",points:[[.5,.5]],factor:J}],["-","\u2212","Zoom out",{type:"zoom",points:[[.5,.5]],factor:1/J}],["0","fit","Zoom to fit the classes",{type:"fit"}]],v=f("div","zoom",s?h.root:void 0);for(let[,n,m,g]of y){let w=f("button","",v,{type:"button",title:m,"aria-label":m});w.textContent=n,w.addEventListener("click",()=>c(g))}let k=f("div","brush",e);function W(n,[m,g]){let w=x(n),S=w&&!n.shiftKey?.01:.05,L=([j,F])=>[R(j+S*m),R(F+S*g)];w?d(w,L(p(w))):h.plot?.tool==="paint"?(n.shiftKey&&l({type:"paint",points:[a,L(a)]}),a=L(a),h.place(k,a)):c({type:"pan",points:[L([.5,.5]),[.5,.5]]})}e.dataset.lmSuppressShortcuts="true",e.addEventListener("keydown",n=>{let m=n.ctrlKey||n.metaKey,g=y.find(([w])=>w===n.key.replace("=","+"));if(m&&n.key==="z")c({type:"undo"});else{if(m||!(x(n)||h.plot?.tool))return;if(n.key in K)W(n,K[n.key]);else if(g)c(g[3]);else return}n.preventDefault(),n.stopPropagation()}),e.addEventListener("keyup",({key:n})=>n in K&&r()),e.addEventListener("focusout",({target:n})=>n===h.held&&r())}var it=16.666666666666668,ot=8,at=1e4,I=class{constructor(t){this.transmit=t,this.client=Math.random().toString(36).slice(2),this.count=0,this.waiting=[],this.inFlight=new Map,this.wire=1/0,this.limit=2,this.resting=!1}get idle(){return this.waiting.length+this.inFlight.size===0}send(t){this.idle&&(this.wire=1/0);let s=this.waiting.at(-1);s&&!s.done&&s.gesture===t.gesture&&s.type===t.type&&(this.waiting.pop(),t.type==="paint"&&(t.points=[...s.points??[],...t.points??[]].slice(-500))),this.waiting.push(t),this.flush()}acknowledge(t){let s=t?.client===this.client&&this.inFlight.get(t.id);if(!t||!s)return;for(let a of this.inFlight.keys())a<=t.id&&this.inFlight.delete(a);let e=t.milliseconds;this.wire=Math.min(this.wire,Math.max(0,performance.now()-s-e));let o=e<25?4:e<60?1:0,i=Math.floor(this.wire/Math.max(2*e,it));t.id>1&&(this.limit=Math.min(ot,1+o+i)),this.flush()}rest(){this.resting||(this.resting=!0,requestAnimationFrame(()=>{this.resting=!1,this.flush()}))}flush(){let t=performance.now();for(let[s,e]of this.inFlight)t-e>at&&this.inFlight.delete(s);for(;this.waiting.length&&this.inFlight.size<this.limit;){if(this.resting&&this.waiting.length===1&&!this.waiting[0].done)return;this.rest(),this.inFlight.set(++this.count,t),this.transmit({...this.waiting.shift(),client:this.client,id:this.count})}}};var Y=13,_=class{constructor(t){this.context=t.getContext("2d"),this.scratch=document.createElement("canvas").getContext("2d"),this.area={left:0,top:0,width:0,height:0},this.size=[0,0],this.frame=""}x(t){return this.area.left+t*this.area.width}y(t){return this.area.top+(1-t)*this.area.height}paint(t,s){let{context:e,area:o}=this,[i,a]=this.size.map(u=>Math.round(u*devicePixelRatio));if(!i||!a)return;(e.canvas.width!==i||e.canvas.height!==a)&&Object.assign(e.canvas,{width:i,height:a});let l=JSON.stringify([t.x,t.y,o,i,a,s.palette,s.font,s.em]),r=l!==this.frame;this.frame=l,e.resetTransform(),r&&e.clearRect(0,0,i,a),e.scale(devicePixelRatio,devicePixelRatio),e.lineJoin="round",e.textBaseline="middle",e.save(),e.beginPath();let[c,b,p,d]=[o.left,o.top,o.width,o.height].map(u=>Math.round(u*devicePixelRatio)/devicePixelRatio);e.rect(c,b,p,d),e.clip(),e.clearRect(c,b,p,d);for(let u of t.marks)e.globalAlpha=1,e.setLineDash([]),u.kind==="field"?this.field(u,s):u.kind==="path"?this.path(u,s):u.kind==="dots"?this.dots(u,s):this.text(u,s);e.restore(),r&&this.axes(t,s)}axes(t,{palette:s,em:e,font:o}){let{context:i,area:a}=this;i.font=`${.9*e}px ${o}`;let l=this.y(0);i.lineWidth=1,i.strokeStyle=s.faint,i.fillStyle=s.muted,i.strokeRect(a.left-.5,a.top-.5,a.width+1,a.height+1),i.textAlign="center";let r=-1/0;for(let[b,p]of t.x.ticks){let d=i.measureText(p).width/2,u=Math.min(this.x(b),this.size[0]-d);i.fillRect(this.x(b)-.5,l,1,.3*e),!(u-d<r)&&(i.fillText(p,u,l+e),r=u+d+.4*e)}i.fillText(t.x.label,this.x(.5),l+2.1*e,a.width),i.textAlign="right";let c=a.left-(t.y.label?1.6:.5)*e;r=1/0;for(let[b,p]of t.y.ticks)Math.abs(this.y(b)-r)<.9*e||(r=this.y(b),i.fillRect(a.left-.3*e,r-.5,.3*e,1),i.fillText(p,a.left-.5*e,r,c));i.textAlign="center",i.rotate(-Math.PI/2),i.fillText(t.y.label,-this.y(.5),.55*e,a.height)}field({width:t,colours:s,index:e,opacity:o},{palette:i}){let{scratch:a,area:l}=this,r=o.length/t,c=new ImageData(t,r),b=new Uint32Array(c.data.buffer),p=s.map(d=>{let u=Number.parseInt(i[d].slice(1),16);return u>>16|u&65280|(u&255)<<16});for(let d=0;d<b.length;d++)b[d]=p[e[d]]|o[d]<<24;(a.canvas.width!==t||a.canvas.height!==r)&&Object.assign(a.canvas,{width:t,height:r}),a.putImageData(c,0,0),this.context.drawImage(a.canvas,l.left,l.top,l.width,l.height)}path({xy:t,colour:s,width:e,dashed:o,opacity:i,fill:a},{palette:l,em:r}){let{context:c}=this,b=t.length/2,p=r/Y;c.beginPath();for(let d=0;d<b;d++){if(t[d]===-32768)continue;let u=d===0||t[d-1]===-32768?"moveTo":"lineTo";c[u](this.x(t[d]/8192),this.y(t[b+d]/8192))}c.fillStyle=c.strokeStyle=l[s],c.globalAlpha=a,a&&c.fill(),e&&(c.globalAlpha=i,c.lineWidth=e*p,o&&c.setLineDash([7*p,4*p]),c.stroke())}dots({xy:t,colour:s,shape:e,size:o,opacity:i},{palette:a,shapes:l,em:r}){let{context:c}=this,b=t.length/2,p=o/2*(r/Y);c.fillStyle=a[s],c.strokeStyle=a.paper,c.lineWidth=p/2.5,c.globalAlpha=i;for(let d=0;d<b;d++){let[u,x]=[this.x(t[d]/8192),this.y(t[b+d]/8192)];c.beginPath();for(let[E,M]of l[e])c.lineTo(u+p*E,x-p*M);c.closePath(),i===1&&c.stroke(),c.fill()}}text({at:t,text:s,colour:e,align:o},{palette:i,em:a,font:l}){this.context.font=`${.9*a}px ${l}`,this.context.textAlign=o,this.context.fillStyle=i[e],this.context.fillText(s,this.x(t[0]),this.y(t[1]))}};var D=class{constructor(t){this.root=f("div","panel",t,{role:"group"}),this.title=f("div","title",this.root),this.legend=f("div","legend",this.root),this.body=f("div","body",this.root),this.note=f("div","note",this.body)}showHeading({name:t,title:s,legend:e,note:o},{shapes:i}){A(this.title,s,()=>{this.title.textContent=this.title.title=this.root.ariaLabel=s,this.root.dataset.panel=t}),z(this.note,o),A(this.legend,e,()=>{for(let{text:a,colour:l,symbol:r}of e){let c=f("span","key",this.legend),b=f("span",r in i?"marker":`swatch-${r}`,c);b.style.color=T(l),r in i&&b.append(q(i[r])),c.append(a)}})}close(){}},P=class extends D{constructor(t){super(t),this.canvas=f("canvas","canvas",this.body,{role:"img"}),this.area=f("div","area",this.body),this.area.append(this.note),this.painter=new _(this.canvas),this.handles=new Map,this.held=null,this.plot=null,this.repaint=()=>{},this.sizes=new ResizeObserver(()=>{let{offsetLeft:s,offsetTop:e,offsetWidth:o,offsetHeight:i}=this.area;this.painter.area={left:s,top:e,width:o,height:i},this.painter.size=[this.body.offsetWidth,this.body.offsetHeight],this.repaint()}),this.sizes.observe(this.area)}show(t,s){this.plot?.title!==t.title&&(this.canvas.ariaLabel=t.title),this.plot?.tool!==t.tool&&(this.area.dataset.tool=t.tool),this.plot?.gutter!==t.gutter&&(this.area.style.left=`${t.gutter}em`),this.plot||this.body.classList.add(t.short?"bayes-short":"bayes-tall"),this.plot=t,this.showHeading(t,s),this.showHandles(t.handles,s),this.repaint=()=>this.painter.paint(t,s),this.repaint()}showHandles(t,{shapes:s}){for(let[e,o]of this.handles)o===this.held||t.some(i=>i.name===e)||(o.remove(),this.handles.delete(e));t.forEach(({name:e,label:o,role:i,at:a,colour:l,shape:r,free:c},b)=>{let p=this.handles.get(e);p||(p=f("button","handle",void 0,{type:"button","data-handle":e}),this.area.insertBefore(p,this.handles.get(t[b-1]?.name)?.nextSibling??this.note),this.handles.set(e,p));let d=p;A(d,[o,l,r,c],()=>{d.title=o,d.ariaLabel=i==="switch"?o:`${o}: drag, or use the arrow keys`,d.style.color=T(l),Object.assign(d.dataset,{role:i,shape:r,free:c}),d.append(q(s[r]))}),d!==this.held?this.place(d,a):c||(d.style.top=`${100*(1-a[1])}%`)})}place(t,[s,e]){t.toggleAttribute("hidden",Math.max(Math.abs(s-.5),Math.abs(e-.5))>.505),t.style.left=`${100*s}%`,t.style.top=`${100*(1-e)}%`}close(){this.sizes.disconnect()}},O=class extends D{constructor(t){super(t),this.root.classList.add("bayes-tabular");let s=f("div","scroller",void 0,{tabindex:"0"});this.body.prepend(s),this.table=f("table","table",s)}show(t,s){let{header:e,rows:o}=t;this.showHeading(t,s),A(this.table,[e,o.length],()=>{this.table.classList.toggle("bayes-dense",e.length>7),this.table.classList.toggle("bayes-sparse",e.length<5);let i=this.table.createTHead().insertRow();for(let l of e)f(l?"th":"td","",i).textContent=l;let a=this.table.createTBody();for(let l of o){let r=a.insertRow();for(let c of l.keys())f(c?"td":"th","",r)}}),o.forEach((i,a)=>{i.forEach(({text:l,colour:r,share:c},b)=>{let p=this.table.rows[a+1].cells[b];z(p,l),p.style.cssText=`--colour: ${T(r)}; --share: ${100*c}%`})})}};var Q=`.bayes-picture {
  container-type: inline-size;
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
.bayes-title {
  overflow: hidden;
  font-size: 1.08em;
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
  z-index: 3;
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

@container (min-width: 62em) {
  .bayes-grid[data-columns="3"] {
    grid-template-columns: repeat(3, minmax(0, 1fr));
  }
  .bayes-grid[data-columns="3"] .bayes-tall {
    aspect-ratio: 1;
  }
}
@container (max-width: 44em) {
  .bayes-grid {
    grid-template-columns: minmax(0, 1fr);
  }
  .bayes-readout {
    flex: 1 1 100%;
    flex-wrap: wrap;
    gap: 0.3em;
    justify-content: space-between;
  }
  .bayes-term {
    min-width: 0;
  }
  .bayes-number,
  .bayes-sign {
    font-size: 1.35em;
  }
  .bayes-title {
    white-space: normal;
  }
}

@container (max-width: 28em) {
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
  min-width: 5em;
}
.bayes-explorer .bayes-row {
  padding-left: 0.4em;
}
.bayes-explorer .bayes-row .widget-readout {
  min-width: 4.2em;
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
`;var H=class{constructor(t,s,e){this.theme=s,this.onPlots=e,this.root=f("div","picture",t),f("style","",this.root).textContent=Q,this.title=f("div","headline",this.root);let o=f("div","top",this.root);this.readout=f("div","readout",o,{role:"status"});let i=f("div","gauge",o);this.bar=f("div","bar",i),this.scale=f("div","scale",i),this.notes=f("div","notes",this.root);let a=f("div","stage",this.root);this.grid=f("div","grid",a),this.error=f("div","error",a,{role:"alert"}),this.views=[],this.frame=null,this.look={palette:s.light,shapes:s.shapes,font:"sans-serif",em:13};let l=()=>{this.readLook(),this.frame&&this.show(this.frame)};this.themes=new MutationObserver(l),this.themes.observe(document.body,{attributeFilter:["data-jp-theme-name","data-theme","class"]}),this.sizes=new ResizeObserver(()=>requestAnimationFrame(l)),this.sizes.observe(this.root),this.readLook()}readLook(){let{color:t,fontFamily:s,fontSize:e}=getComputedStyle(this.root),i=Number(t.match(/[\d.]+/g)?.[1])>140?this.theme.dark:this.theme.light;for(let[l,r]of Object.entries(i))this.root.style.setProperty(`--bayes-${l}`,r);let a=Number.parseFloat(e)||13;this.look={palette:i,shapes:this.theme.shapes,font:s||"sans-serif",em:a}}show(t){t.large!==(this.frame?.large??!1)&&(this.root.classList.toggle("bayes-large",t.large),this.readLook()),t.draft!==this.frame?.draft&&(this.root.dataset.draft=String(t.draft),this.readout.ariaBusy=String(t.draft)),this.frame=t,z(this.title,t.title),z(this.error,t.error),this.showReadout(t.readout);let s=t.columns.map(o=>o.map(i=>[i.name,i.kind==="plot"&&[i.short,!i.tool]])),e=this.views;A(this.grid,s,()=>this.layOut(t)),t.columns.flat().forEach((o,i)=>{let a=this.views[i];o.kind==="plot"&&a instanceof P?a.show(o,this.look):o.kind==="table"&&a instanceof O&&a.show(o,this.look)}),this.views!==e&&this.onPlots?.(this.views.filter(o=>o instanceof P))}layOut({columns:t}){for(let e of this.views)e.close();let s=t.flat().every(({kind:e})=>e==="plot");this.grid.dataset.columns=String(t.length===3&&!s?2:t.length),this.views=t.flatMap(e=>{let o=f("div","column",this.grid);return e.map(({kind:i})=>i==="plot"?new P(o):new O(o))})}showReadout({terms:t,scale:s,notes:e}){let o=t.map(({sign:a,label:l,colour:r})=>[a,l,r]);A(this.readout,o,()=>{this.bar.replaceChildren();for(let{sign:a,label:l,colour:r}of t){a&&(f("span","sign",this.readout).textContent=` ${a} `);let c=f("span","term",this.readout);f("span","label",c).textContent=`${l} `,f("span","number",c).style.color=T(r),f("span","",this.bar).style.background=T(r)}});let i=this.readout.querySelectorAll(".bayes-number");t.forEach(({text:a,share:l},r)=>{z(i[r],a),this.bar.children[r].style.width=`${100*l}%`}),z(this.scale,s),z(this.notes,e.join(`
`))}close(){this.themes.disconnect(),this.sizes.disconnect();for(let t of this.views)t.close();this.root.remove()}};var tt=110,rt="The kernel has stopped, so this picture cannot change. Run its cell again.";async function lt(h,t){h.querySelector(".bayes-code")?.remove();let s=f("div","code",h,{"data-lm-suppress-shortcuts":"true"}),e=f("span","",s,{role:"status"}),o=f("button","",s,{type:"button"});o.textContent="Close",o.addEventListener("click",()=>s.remove());let i=f("textarea","",s,{readonly:"","aria-label":"Python that rebuilds this state"});i.value=t;try{await navigator.clipboard.writeText(t),e.textContent="Copied to the clipboard"}catch{e.textContent="Press Ctrl+C to copy",i.select()}}function ht(h){let t=()=>{for(let e of h.querySelectorAll("[role=slider]:not([aria-label])"))e.ariaLabel=e.closest(".widget-slider")?.querySelector("label")?.textContent||null},s=new MutationObserver(t);return s.observe(h,{childList:!0,subtree:!0}),t(),s}function ct({model:h,el:t}){let s=new I(y=>{try{h.send(y)}catch{e.frame&&e.show({...e.frame,draft:!1,error:rt})}}),e=new H(t,h.get("theme"),y=>{let v=y.find(k=>k.plot?.tool);for(let k of y)V(k,W=>s.send(W),k===v)}),o=new AbortController,i=!1,a=-1/0,l=0,r,[c,b]=[0,0],p=[];function d(y){clearTimeout(l),l=setTimeout(()=>{let v=i||e.views.some(k=>"held"in k&&k.held);e.frame?.draft&&s.idle&&!v&&s.send({type:"settle"})},y)}async function u(){let y=++c,v=await Z(h.get("frame"));s.acknowledge(v.receipt),!(y<b)&&(b=y,p.push(v)===1&&requestAnimationFrame(x),p.splice(0,p.length-3))}function x(){let y=p.shift();if(!y||o.signal.aborted)return;p.length&&requestAnimationFrame(x),e.show(y);let v=t.closest(".bayes-explorer");v?.classList.toggle("bayes-large-controls",y.large),v&&(r??=ht(v));let k=performance.now()-a<2*tt;y.draft&&d(k||y.filling?0:tt)}let E=({code:y})=>y&&lt(e.root,y);function M({buttons:y}){i&&!y&&(a=performance.now(),d(0)),i=y>0}for(let y of["pointerdown","pointermove","pointerup","pointercancel"])window.addEventListener(y,M,{capture:!0,signal:o.signal});return h.on("change:frame",u),h.on("msg:custom",E),u(),s.send({type:"hello"}),()=>{o.abort(),r?.disconnect(),clearTimeout(l),h.off("change:frame",u),h.off("msg:custom",E),e.close()}}var Rt={render:ct};export{H as Picture,Z as decode,Rt as default};
